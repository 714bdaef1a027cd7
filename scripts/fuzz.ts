// Builds the fuzz targets with stable Rust, and runs one: `npm run fuzz -- NAME [SECONDS]`. Its corpus is kept.
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { ROOT } from '../harness/sandbox.ts'
import { fail, output, run } from './shell.ts'

type Case = { command: string; files?: Record<string, string> }
/** The program, the code whose strings make its dictionary, and the cases that seed it beside `.fuzz/seeds/NAME.txt`. */
type Run = { target: string; sources: string[]; cases?: string[] }

const TASKS = 'src/shell/runners/tasks'
const RUNS: Record<string, Run> = {
  shell: {
    target: 'guard',
    sources: ['src/shell/syntax', 'src/shell/eval', 'src/shell/slice'],
    cases: ['flow', 'guard', 'http', 'publishers', 'runners', 'shell', 'zsh'],
  },
  git: { target: 'files', sources: ['src/git', 'src/github/push'] },
  make: { target: 'files', sources: [`${TASKS}/make`] },
  tasks: { target: 'files', sources: [`${TASKS}/just`, `${TASKS}/mise`, `${TASKS}/packages`] },
  code: { target: 'files', sources: ['src/shell/runners/foreign', 'src/github/code'], cases: ['code'] },
  profile: { target: 'profile', sources: ['src/shell/profile'] },
  transcript: { target: 'transcript', sources: ['src/host', 'src/github/api', 'src/policy'] },
  masking: { target: 'masking', sources: ['src/secrets'], cases: ['http'] },
  journal: { target: 'journal', sources: ['src/journal'] },
  payload: { target: 'payload', sources: ['src/host'] },
}
const FOLDER = path.join(ROOT, '.fuzz')
const COVERAGE = ['level=4', 'inline-8bit-counters', 'pc-table', 'trace-compares']
const LIMITS = ['-rss_limit_mb=1024', '-timeout=10', '-max_len=4096']

const read = (...parts: string[]): string => fs.readFileSync(path.resolve(ROOT, ...parts), 'utf8')

function seeds(name: string, { cases = [] }: Run): string[] {
  const own = path.join(FOLDER, 'seeds', `${name}.txt`)
  const spelled = ({ command, files = {} }: Case) =>
    [command, ...Object.entries(files).map(([file, text]) => `${file}\n${text}`)].join('\n@@ ')
  const lines = cases.flatMap(file => read('tests/cases', `${file}.jsonl`).trim().split('\n'))
  return [...(fs.existsSync(own) ? read(own).split('\n====\n') : []), ...lines.map(line => spelled(JSON.parse(line)))]
}

/** Without a sanitizer, libFuzzer does not see the words that the code compares its input with. */
function dictionary({ sources }: Run): string {
  const inside = (folder: string) =>
    fs.readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map(file => path.join(folder, file))
  const files = sources.flatMap(inside).filter(file => file.endsWith('.rs'))
  return [...new Set(files.flatMap(file => read(file).match(/"[!#-[\]-~]{2,32}"/g) ?? []))].join('\n')
}

function build(target: string): string {
  const system = output(['rustc', '--print=host-tuple']) ?? fail('Fuzzing needs Rust.')
  const coverage = COVERAGE.map(flag => `-Cllvm-args=-sanitizer-coverage-${flag}`)
  const RUSTFLAGS = ['-Cpasses=sancov-module', ...coverage, '--cfg fuzzing -Cdebug-assertions -Copt-level=1'].join(' ')
  // With a target named, the flags do not apply to the build scripts.
  const flags = ['--release', '--manifest-path=.fuzz/Cargo.toml', `--target=${system}`, `--bin=${target}`]
  run(['cargo', 'build', ...flags], { RUSTFLAGS })
  return path.join(process.env.CARGO_TARGET_DIR ?? path.join(FOLDER, 'target'), system, 'release', target)
}

const [name = '', seconds = '600'] = process.argv.slice(2)
const chosen = RUNS[name] ?? fail(`Name one of: ${Object.keys(RUNS).join(', ')}.`)
const [corpus, artifacts] = [path.join(FOLDER, 'corpus', name), path.join(FOLDER, 'artifacts')]
for (const folder of [corpus, artifacts]) fs.mkdirSync(folder, { recursive: true })
for (const seed of seeds(name, chosen))
  fs.writeFileSync(path.join(corpus, createHash('sha1').update(seed).digest('hex')), seed)
fs.writeFileSync(`${corpus}.dict`, dictionary(chosen))
const files = [`-dict=${corpus}.dict`, `-artifact_prefix=${path.join(artifacts, name)}-`, corpus]
run([build(chosen.target), ...LIMITS, `-max_total_time=${seconds}`, ...files])
