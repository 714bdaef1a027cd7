// What a plugin adds to a Bash call, and to the host's start.
import fs from 'node:fs'
import path from 'node:path'
import { everyday, seedHistory } from '../harness/history.ts'
import { PLUGIN, type Sandbox, sandbox } from '../harness/sandbox.ts'
import { MODS, measure, report, SESSION } from './measure.ts'

type Setup = { name: string; plugin?: string; box: Sandbox; settleMs: number }
type Timed = { arrived: number; times: number[] }

const CALLS = 600

function setups(other: string | undefined): Setup[] {
  const full = sandbox()
  seedHistory(full, 100_000, SESSION)
  return [
    { name: 'the host alone', box: sandbox(), settleMs: 0 },
    { name: 'command-log', plugin: PLUGIN, box: sandbox(), settleMs: 0 },
    // Counting the conversation's earlier records goes on in the background, and is timed by itself.
    { name: 'command-log, 100,000 records in the conversation', plugin: PLUGIN, box: full, settleMs: 4000 },
    ...(other ? [{ name: 'the other plugin', plugin: other, box: sandbox(), settleMs: 0 }] : []),
  ]
}

function drive({ plugin, box }: Setup, job: object, hasTerminal = false): Promise<Timed> {
  // With its transcript gone, the same session id can be used again.
  fs.rmSync(path.join(box.config, 'projects'), { recursive: true, force: true })
  return measure(
    box,
    [...(plugin ? [plugin] : []), path.join(MODS, 'driver')],
    job,
    ['--session-id', SESSION],
    hasTerminal,
  )
}

/** Takes each setup in turn, `rounds` times, and reports what the best of each adds to the host's best. */
async function compare(
  all: Setup[],
  what: string,
  rounds: number,
  time: (setup: Setup) => Promise<number>,
): Promise<void> {
  const best = all.map(() => Number.POSITIVE_INFINITY)
  for (let round = 0; round < rounds; round++) {
    for (const [index, setup] of all.entries()) best[index] = Math.min(best[index] ?? 0, await time(setup))
  }
  for (const [index, { name }] of all.entries()) {
    const ms = (best[index] ?? 0) - (index === 0 ? 0 : (best[0] ?? 0))
    report(`${what}: ${name}`, `${index === 0 ? '' : '+'}${ms.toFixed(ms < 10 ? 2 : 0)} ms`)
  }
}

export async function calls(other: string | undefined): Promise<void> {
  const commands = Array.from({ length: CALLS }, (_, n) => everyday(n))
  for (const hasTerminal of [false, true]) {
    await compare(setups(other), `a Bash call, ${hasTerminal ? 'in a terminal' : 'headless'}`, 4, async setup => {
      const warm = (await drive(setup, { commands, settleMs: setup.settleMs }, hasTerminal)).times.slice(CALLS / 2)
      return warm.reduce((sum, ms) => sum + ms) / warm.length
    })
  }
}

export async function start(other: string | undefined): Promise<void> {
  await compare(setups(other), 'start, until the first prompt is taken', 12, async setup => {
    const spawned = Date.now()
    return (await drive(setup, { commands: [], settleMs: 0 })).arrived - spawned
  })
}
