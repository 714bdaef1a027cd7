// `import` and `show`, on copies of a transcript that the real host has written.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { claude } from '../harness/headless.ts'
import { everyday, historyFolder } from '../harness/history.ts'
import { put, ROOT, type Sandbox, sandbox } from '../harness/sandbox.ts'
import { fail, run } from '../scripts/shell.ts'
import { report, SESSION } from './measure.ts'

const BINARY = path.join(ROOT, 'target/release/command-log')
const TOTAL_BYTES = 500e6
const RUNS = 3

/** The lines of a conversation of 45 commands, of which 5 write to GitHub, and 15 reads of a file. */
async function conversation(): Promise<string[]> {
  const box = sandbox({ permissions: { allow: ['Bash', 'Read'] } })
  const steps = Array.from({ length: 60 }, (_, n) => {
    const file = path.join(box.work, `source${n}.rs`)
    put(file, fs.readFileSync(path.join(ROOT, 'src/host/reply.rs')))
    if (n % 4 === 0) return { tool: 'Read', input: { file_path: file } }
    return n % 12 === 1 ? `gh pr comment ${n} --body 'Done, thanks'` : `${everyday(n)}\nhead -${n} source${n}.rs`
  })
  await claude(box, ['-p', 'go', '--session-id', SESSION, '--permission-mode', 'default'], { script: { go: steps } })
  const [project = ''] = fs.readdirSync(path.join(box.config, 'projects'))
  return fs.readFileSync(path.join(box.config, 'projects', project, `${SESSION}.jsonl`), 'utf8').split(/(?<=\n)/)
}

/** Fills `files` transcripts with copies of `text`, each copy with its own ids and day. Answers with the first id. */
function fill(box: Sandbox, text: string, files: number): string {
  const copies = Math.ceil(TOTAL_BYTES / Buffer.byteLength(text))
  for (let n = 0; n < copies; n++) {
    const session = `session-${n % files}`
    const day = new Date(Date.UTC(2026, 0, 1 + Math.floor((365 * n) / copies))).toISOString().slice(0, 10)
    const file = path.join(box.config, 'projects/-app', `${session}.jsonl`)
    const copy = text.replaceAll('toolu_', `toolu_${n}x`).replaceAll(SESSION, session)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.appendFileSync(file, copy.replaceAll(/(?<="timestamp":")[\d-]{10}/g, day))
  }
  return `toolu_0x${text.match(/"id":"toolu_(\w+)","name":"Bash"/)?.[1]}`
}

/** The best of a few runs, with the page cache warm. Memory is known only where GNU time is installed. */
function timed(box: Sandbox, args: string[], prepare = (): void => {}): { ms: number; memory: string; said: string } {
  const file = path.join(box.tmp, 'memory')
  const time =
    spawnSync('/usr/bin/time', ['-f', '%M', 'true']).status === 0 ? ['/usr/bin/time', '-f%M', '-o', file] : []
  const [program = '', ...words] = [...time, BINARY, ...args]
  const runs = Array.from({ length: RUNS }, () => {
    prepare()
    const start = performance.now()
    const { status, stdout, stderr } = spawnSync(program, words, { env: { HOME: box.home }, encoding: 'utf8' })
    return status === 0 ? { ms: performance.now() - start, said: stdout } : fail(stderr)
  })
  const memory = time.length > 0 ? `, ${(Number(fs.readFileSync(file, 'utf8')) / 1024).toFixed(0)} MB of memory` : ''
  return { ms: Math.min(...runs.map(one => one.ms)), memory, said: runs[0]?.said ?? '' }
}

export async function transcripts(): Promise<void> {
  run(['cargo', 'build', '--release', '--locked', '--quiet', '--offline'])
  const lines = await conversation()
  const ofCommands = lines.filter(line => /"name":"Bash","input"|"toolUseResult":(\{"stdout"|"Error: Exit)/.test(line))
  const cases = {
    'as the host wrote them, in 300 files': [lines, 300],
    "only the commands' rows, in one file": [ofCommands, 1],
  } as const
  for (const [name, [rows, files]] of Object.entries(cases)) {
    const box = sandbox()
    const first = fill(box, rows.join(''), files)
    const rate = (ms: number): string => `${(TOTAL_BYTES / 1000 / ms).toFixed(0)} MB/s`
    const fresh = timed(box, ['import'], () => fs.rmSync(historyFolder(box), { recursive: true, force: true }))
    const count = fresh.said.match(/\d+ commands/)?.[0]
    report(`\`import\` of 500 MB, ${name}: ${count}`, rate(fresh.ms) + fresh.memory)
    const again = timed(box, ['import'])
    report('the same again, with nothing new', rate(again.ms) + again.memory)
    const show = timed(box, ['show', first])
    report('`show` of its first command', `${show.ms.toFixed(0)} ms${show.memory}`)
    fs.rmSync(box.config, { recursive: true })
  }
}
