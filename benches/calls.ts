// What a plugin adds to a Bash call, to a Read or a Write, and to the host's start.
import fs from 'node:fs'
import path from 'node:path'
import { seedHistory } from '../harness/history.ts'
import { PLUGIN, type Sandbox, sandbox } from '../harness/sandbox.ts'
import { type How, MODS, measure, report, SESSION } from './measure.ts'
import { seedProject, traffic } from './traffic.ts'

type Setup = { name: string; plugin?: string; box: Sandbox; settleMs?: number; env?: Record<string, string> }
type Timed = { arrived: number; times: number[] }

const CALLS = 600

function project(scale = 1): Sandbox {
  const box = sandbox()
  seedProject(box, scale)
  return box
}

/** The host alone, this plugin, `more` and the other plugin. */
function setups(other: string | undefined, more: Setup[]): Setup[] {
  return [
    { name: 'the host alone', box: project() },
    { name: 'command-log', plugin: PLUGIN, box: project() },
    ...more,
    ...(other ? [{ name: 'the other plugin', plugin: other, box: project() }] : []),
  ]
}

function longHistory(): Setup {
  const box = project()
  seedHistory(box, 100_000, SESSION)
  // Counting the conversation's earlier records goes on in the background, and is timed by itself.
  return { name: 'command-log, 100,000 records in the conversation', plugin: PLUGIN, box, settleMs: 4000 }
}

function drive({ plugin, box, env = {}, settleMs = 0 }: Setup, calls: object[], how: How = {}): Promise<Timed> {
  // With its transcript gone, the same session id can be used again.
  fs.rmSync(path.join(box.config, 'projects'), { recursive: true, force: true })
  const mods = [...(plugin ? [plugin] : []), path.join(MODS, 'driver')]
  const job = { calls, settleMs: calls.length > 0 ? settleMs : 0 }
  return measure(box, mods, job, { ...how, env, args: ['--session-id', SESSION] })
}

/** The mean of the later half of the calls. A mean counts the work that is done in batches. */
async function warmMean(setup: Setup, calls: object[], how: How = {}): Promise<number> {
  const warm = (await drive(setup, calls, how)).times.slice(calls.length / 2)
  return warm.reduce((sum, ms) => sum + ms) / warm.length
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
    report(`${what}: ${name}`, `${index === 0 || ms < 0 ? '' : '+'}${ms.toFixed(ms < 10 ? 2 : 0)} ms`)
  }
}

export async function calls(other: string | undefined): Promise<void> {
  const all = Array.from({ length: CALLS }, (_, n) => ({ tool: 'Bash', command: traffic(n) }))
  for (const hasTerminal of [false, true]) {
    const what = `a Bash call, ${hasTerminal ? 'in a terminal' : 'headless'}`
    await compare(setups(other, []), what, 4, setup => warmMean(setup, all, { hasTerminal }))
  }
  const larger = [
    { name: 'command-log, in zsh', plugin: PLUGIN, box: project(), env: { SHELL: '/bin/zsh' } },
    { name: 'command-log, with files ten times the size', plugin: PLUGIN, box: project(10) },
    longHistory(),
  ]
  await compare(setups(undefined, larger), 'a Bash call, headless', 3, setup => warmMean(setup, all))
}

export async function edits(other: string | undefined): Promise<void> {
  const oneHook = { name: 'one hook that does nothing', plugin: path.join(MODS, 'idle'), box: project() }
  for (const input of [{ tool: 'Read' }, { tool: 'Write', content: 'text' }]) {
    const all = (box: Sandbox): object[] => Array(CALLS).fill({ ...input, file_path: path.join(box.work, 'new.txt') })
    await compare(setups(other, [oneHook]), `a ${input.tool}`, 3, setup => warmMean(setup, all(setup.box)))
  }
}

export async function start(other: string | undefined): Promise<void> {
  const oneHook = { name: 'one hook that does nothing', plugin: path.join(MODS, 'idle'), box: project() }
  await compare(setups(other, [longHistory(), oneHook]), 'start, until the first prompt is taken', 12, async setup => {
    const spawned = Date.now()
    return (await drive(setup, [])).arrived - spawned
  })
}
