// The core's own time in the host: verdicts, masking, and the pane over long histories.
import fs from 'node:fs'
import path from 'node:path'
import { everyday, historyFolder, seedHistory, seedSmallFiles } from '../harness/history.ts'
import { PLUGIN, type Sandbox, sandbox } from '../harness/sandbox.ts'
import { MODS, measure, report, SESSION } from './measure.ts'
import { seedProject } from './traffic.ts'

const PROSE = 'The job (see #12) retries twice, and then gives up with a warning in the log.\n'
const STEP = 'if [ -f "$OUT/part" ]; then\n  size=$(wc -c < "$OUT/part")\n  echo "part: $size" | tee -a log\nfi\n'

const sized = (text: string, kilobytes: number): string => text.repeat(Math.ceil((kilobytes * 1000) / text.length))
const nested = (depth: number): string => `${'echo $('.repeat(depth)}true${')'.repeat(depth)}\n`
const one = (name: string, command: string, files?: object): object => ({ name, commands: [command], files })

function verdicts(): object[] {
  const commands = Array.from({ length: 180 }, (_, n) => everyday(n))
  const heredoc = (kilobytes: number): string => `gh pr create -t T -F - <<EOF\n${sized(PROSE, kilobytes)}EOF`
  const script = (lines: number): object => ({ 'a.sh': `${STEP.repeat(lines / 4)}gh pr list\n` })
  return [
    { name: 'no sign of GitHub', commands: commands.filter(command => !command.startsWith('gh')) },
    { name: 'a gh read', commands: commands.filter(command => command.startsWith('gh')) },
    one('a gh write', 'gh pr merge 42 --squash --delete-branch -R acme/app'),
    one('a gh read in a pipeline', `cd app && gh pr list --json title | jq -r '.[].title' | head`),
    one('a 100 KB heredoc written to a file', `cat > notes.md <<EOF\n${sized(PROSE, 100)}Run gh pr list.\nEOF`),
    one('a 10 KB heredoc posted', heredoc(10)),
    one('a 100 KB heredoc posted', heredoc(100)),
    one('a 200-line script', './a.sh', script(200)),
    one('a 2,000-line script', './a.sh', script(2000)),
    one('`$( )` 5,000 deep', `gh pr list; ${nested(5000)}`),
    one('240 KB of lines 7 deep', `gh pr list\n${sized(nested(7), 240)}`),
    one('240 KB of short commands', `gh pr list\n${sized('a|b;', 240)}`),
    one('240 KB of gh writes', sized('gh pr merge 1\n', 240)),
    one('forty `{a,b}`', `gh pr view ${'{a,b}'.repeat(40)}`),
    one('a variable doubled sixty times', `a=x; ${'a=$a$a; '.repeat(60)}gh pr view $a`),
    one('a function that calls itself twice', 'f() { f "a$1"; f "b$1"; gh pr view; }; f'),
    one('loops nested 12 deep', `${'for a in 1 2 3 4; do '.repeat(12)}gh pr view $a${'; done'.repeat(12)}`),
    one('GraphQL 50,000 deep', `gh api graphql -f query='${'{a'.repeat(50_000)}${'}'.repeat(50_000)}'`),
  ]
}

/** Commands that read the project's files. */
const ON_DISK = {
  'a gh write that names its repository': 'gh pr merge 42 --squash -R acme/app',
  'a gh write at the top of a clone': 'gh pr merge 42 --squash',
  'a gh write two folders down': 'cd src/deep && gh pr merge 42 --squash',
  'a forced push': 'git push --force origin b1',
  '`npm test`': 'npm test',
  '`make test`': 'make test',
  '`make ship`, which writes': 'make ship',
}

/** Runs one job in a fresh host, with the probe mod and the shipped core. */
async function probe(box: Sandbox, job: object): Promise<void> {
  const mod = path.join(box.root, 'probe')
  fs.cpSync(path.join(MODS, 'probe'), mod, { recursive: true })
  fs.cpSync(path.join(PLUGIN, 'core'), path.join(mod, 'core'), { recursive: true })
  const figures = await measure<Record<string, string>>(box, [mod], { verdicts: [], masked: {}, ...job })
  for (const [name, figure] of Object.entries(figures)) report(name, figure)
}

export async function core(): Promise<void> {
  const box = sandbox()
  const masked = { 'a short command': everyday(4), '10 KB': sized(PROSE, 10), '100 KB': sized(PROSE, 100) }
  report('the shipped wasm', `${fs.statSync(path.join(PLUGIN, 'core/command-log.core.wasm')).size} bytes`)
  seedProject(box)
  await probe(box, { verdicts: verdicts(), onDisk: ON_DISK, masked })
  report('**with files ten times the size**', '')
  seedProject(box, 10)
  await probe(box, { onDisk: ON_DISK })
}

export async function history(): Promise<void> {
  const seeds: Record<string, (box: Sandbox) => void> = {
    '100,000 records in 1,000 days of 20,000 files': box => seedSmallFiles(box, 1000, SESSION),
    '100,000 records of one conversation in 35 days': box => seedHistory(box, 100_000, SESSION),
  }
  for (const [name, seed] of Object.entries(seeds)) {
    const box = sandbox()
    seed(box)
    report(`**${name}**`, '')
    for (const isWarm of [false, true]) {
      await probe(box, { history: { folder: historyFolder(box), project: box.work, session: SESSION, isWarm } })
    }
  }
}
