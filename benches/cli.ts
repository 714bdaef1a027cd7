// The binary, as whole processes.
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { everyday, seedHistory } from '../harness/history.ts'
import { put, ROOT, type Sandbox, sandbox } from '../harness/sandbox.ts'
import { run } from '../scripts/shell.ts'
import { report, SESSION } from './measure.ts'
import { seedProject } from './traffic.ts'

const BINARY = path.join(ROOT, 'target/release/command-log')
const RUNS = 300

/** The time of one run, from the best of five shell loops of `runs`, so that Node's own spawning is left out. */
function timed(box: Sandbox, line: string, runs: number): number {
  const loop = `for ((i = 0; i < ${runs}; i++)); do ${line}; done > /dev/null`
  const once = (): number => {
    const start = performance.now()
    spawnSync('bash', ['-c', loop], {
      cwd: box.work,
      env: { HOME: box.home, SHELL: '/bin/bash' },
      stdio: ['ignore', 'ignore', 'inherit'],
    })
    return (performance.now() - start) / runs
  }
  return Math.min(...Array.from({ length: 5 }, once))
}

function hook(scale: number): void {
  const box = sandbox()
  seedProject(box, scale)
  report(`**with files ${scale} times the usual size**`, '')
  put(path.join(box.work, 'empty.rs'), 'fn main() {}')
  run(['rustc', '-O', '-o', path.join(box.work, 'empty'), path.join(box.work, 'empty.rs')])
  const commands = {
    'no sign of GitHub': everyday(4),
    'a gh read': everyday(3),
    'a gh write': 'gh pr merge 42 --squash',
    '`npm test`': 'npm test',
    '`make test`': 'make test',
  }
  const empty = timed(box, './empty < /dev/null', RUNS)
  report('an empty Rust program', `${empty.toFixed(2)} ms`)
  for (const [name, command] of Object.entries(commands)) {
    const call = { tool_name: 'Bash', tool_use_id: 'toolu_1', tool_input: { command } }
    put(
      path.join(box.work, 'in.json'),
      JSON.stringify({ hook_event_name: 'PreToolUse', session_id: SESSION, cwd: box.work, ...call }),
    )
    const ms = timed(box, `${BINARY} hook < in.json`, RUNS)
    report(`hook decision and record: ${name}`, `${ms.toFixed(2)} ms (${(ms / empty).toFixed(2)} times)`)
  }
}

function queries(): void {
  const box = sandbox()
  seedHistory(box, 1_000_000, SESSION)
  const lines = ['list --limit 50', 'list not-in-any-command', 'list pytest', 'list --failed', 'stats', 'export csv']
  for (const line of lines) {
    const memory = path.join(box.tmp, 'memory')
    const hasGnuTime =
      spawnSync('/usr/bin/time', ['-f', '%M', '-o', memory, BINARY, ...line.split(' ')], {
        env: { HOME: box.home },
        stdio: 'ignore',
      }).status === 0
    const megabytes = hasGnuTime ? `, ${(Number(fs.readFileSync(memory, 'utf8')) / 1024).toFixed(0)} MB` : ''
    report(
      `\`${line}\`, a million records`,
      `${timed(box, `${BINARY} ${line}`, line.includes('--limit') ? 20 : 1).toFixed(0)} ms${megabytes}`,
    )
  }
}

export function cli(): void {
  run(['cargo', 'build', '--release', '--locked', '--quiet', '--offline'])
  hook(1)
  hook(10)
  queries()
}
