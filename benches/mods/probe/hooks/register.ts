// Times the core's exports inside the host. The benchmark copies plugin/core/ beside this folder.
import type { EngineInterface, Register } from 'claude-code'
import { instantiate, type Root } from '../core/command-log.js'
import type { Wanted } from '../core/interfaces/command-log-core-guard.js'
import { browse, type History } from './history.ts'
import { type Figures, shown, timed } from './timing.ts'

type Job = {
  verdicts: { name: string; commands: string[]; files?: Record<string, string> }[]
  /** Commands whose files are really read, from the folder that the host runs in. */
  onDisk?: Record<string, string>
  masked: Record<string, string>
  history?: History
}

/** The mean over `items`, in the best of three rounds. The host unloads a mod that goes too long without a pause. */
async function best<T>($: EngineInterface, items: T[], work: (item: T) => unknown): Promise<string> {
  const round = (): Promise<number> => $.clock.sleep(1).then(() => timed(() => items.map(work)) / items.length)
  return shown(Math.min(await round(), await round(), await round()))
}

function judge({ guard }: Root, command: string, texts: Record<string, string> = {}): string {
  const files: Parameters<Root['guard']['judge']>[2] = []
  for (;;) {
    const answer = guard.judge(command, 'bash', files)
    if (answer.tag !== 'needs') return answer.tag === 'harmless' ? 'pass' : answer.val.decision
    files.push(...answer.val.map(wanted => ({ wanted, text: texts[wanted.path]?.slice(0, wanted.length) })))
  }
}

/** The median time of a verdict whose files are fetched as the mod fetches them, and how many there are. */
async function judgeOnDisk($: EngineInterface, { guard }: Root, text: string): Promise<string> {
  const fetched = ({ aspect, path, length }: Wanted): Promise<string | undefined> =>
    aspect === 'real-path'
      ? $.fs.stat(path, { resolve: true }).then(found => found.realPath)
      : $.fs.read(path, { length })
  const times: number[] = []
  let files: Parameters<Root['guard']['judge']>[2] = []
  while (times.length < 201) {
    // The guard would recall a command that it has seen.
    const [command, start] = [`${text} # ${times.length}`, performance.now()]
    files = []
    for (let answer = guard.judge(command, 'bash', files); answer.tag === 'needs'; ) {
      const texts = await Promise.all(answer.val.map(one => fetched(one).catch(() => undefined)))
      files.push(...answer.val.map((wanted, at) => ({ wanted, text: texts[at] })))
      answer = guard.judge(command, 'bash', files)
    }
    times.push(performance.now() - start)
  }
  return `${shown(times.sort((a, b) => a - b)[100] ?? 0)} (${files.length} files)`
}

async function probe($: EngineInterface, job: Job): Promise<Figures> {
  const compiling = performance.now()
  const module = await $.wasm.compile('../core/command-log.core.wasm')
  const figures: Figures = { 'compile the wasm': shown(performance.now() - compiling) }
  let memory: WebAssembly.Memory | undefined
  const fresh = (): Root =>
    instantiate(
      () => module,
      {},
      (compiled, imports) => {
        const instance = new WebAssembly.Instance(compiled, imports)
        memory = instance.exports.memory as WebAssembly.Memory
        return instance
      },
    )
  if (job.history) {
    let peak = 0
    const measured = await browse($, job.history, () => {
      peak = Math.max(peak, memory?.buffer.byteLength ?? 0)
      return fresh()
    })
    peak = Math.max(peak, memory?.buffer.byteLength ?? 0)
    return {
      ...measured,
      [`peak wasm memory, ${job.history.isWarm ? 'warm' : 'cold'}`]: `${(peak / 1e6).toFixed(0)} MB`,
    }
  }
  const core = fresh()
  for (const { name, commands, files } of job.verdicts) {
    let [decision, round] = ['', 0]
    const time = await best($, commands, command => {
      // The guard would recall a script's verdict if the command were the same.
      decision = judge(core, files ? `${command} # ${round++}` : command, files)
    })
    figures[`verdict: ${name}`] = `${time} (${decision})`
  }
  const atHome = fresh()
  const options = { askGhWrite: true, askGitPush: false, allow: '', deny: '' }
  atHome.guard.configure(options, '', [['HOME', (await $.env.get('HOME')) ?? '']])
  for (const [name, command] of Object.entries(job.onDisk ?? {})) {
    figures[`verdict, files read: ${name}`] = await judgeOnDisk($, atHome, command)
  }
  const call = {
    id: 'a',
    tool: 'Bash',
    description: '',
    folder: '/',
    session: 'a',
    origin: 'engine',
    isAnnounced: true,
    reply: {},
    started: Date.now(),
  }
  for (const [name, command] of Object.entries(job.masked)) {
    figures[`mask and record ${name}`] = await best($, [0, 1, 2], () => core.journal.observe([{ ...call, command }]))
  }
  return figures
}

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'measure', description: 'Time the work in job.json' })
    return next(e)
  })
  on('command.run', { command: 'measure' }, async $ => {
    await $.fs.write('result.json', JSON.stringify(await probe($, JSON.parse(await $.fs.read('job.json')))))
    return { text: 'measured' }
  })
}
