// Times the core's exports inside the host. The benchmark copies plugin/core/ beside this folder.
import type { EngineInterface, Register } from 'claude-code'
import { instantiate, type Root } from '../core/command-log.js'

type Job = {
  verdicts: { name: string; commands: string[]; files?: Record<string, string> }[]
  /** Commands whose files are really read, from the folder that the host runs in. */
  onDisk?: Record<string, string>
  masked: Record<string, string>
  histories: { name: string; folder: string; session: string }[]
}
type Figures = Record<string, string>

const FRAME = { columns: 71, rows: 40, isFocused: true, now: Date.now(), utcOffsetMinutes: 0 }
const shown = (ms: number): string => `${ms.toFixed(ms < 10 ? 2 : 0)} ms`

function timed(work: () => unknown): number {
  const start = performance.now()
  work()
  return performance.now() - start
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
async function judgeOnDisk($: EngineInterface, { guard }: Root, command: string): Promise<string> {
  const fetched = (path: string, length: number): Promise<string | undefined> =>
    path.endsWith('/') ? $.fs.stat(path, { resolve: true }).then(found => found.realPath) : $.fs.read(path, { length })
  const times: number[] = []
  let files: Parameters<Root['guard']['judge']>[2] = []
  while (times.length < 201) {
    const start = performance.now()
    files = []
    for (let answer = guard.judge(command, 'bash', files); answer.tag === 'needs'; ) {
      const texts = await Promise.all(answer.val.map(one => fetched(one.path, one.length).catch(() => undefined)))
      files.push(...answer.val.map((wanted, at) => ({ wanted, text: texts[at] })))
      answer = guard.judge(command, 'bash', files)
    }
    times.push(performance.now() - start)
  }
  return `${shown(times.sort((a, b) => a - b)[100] ?? 0)} (${files.length} files)`
}

/** Does the journal's jobs, and answers with the time they took and the longest slice of it. */
async function jobs($: EngineInterface, { journal }: Root, folder: string): Promise<string> {
  const start = performance.now()
  for (let longest = 0; ; ) {
    const before = performance.now()
    const job = journal.nextJob()
    longest = Math.max(longest, performance.now() - before)
    if (!job) return `${shown(performance.now() - start)}, in slices of at most ${shown(longest)}`
    if (job.tag === 'pause') await $.session.id()
    if (job.tag === 'read-files') for (const path of job.val) journal.loaded(path, await $.fs.read(`${folder}/${path}`))
    if (job.tag !== 'list-folder') continue
    const entries = await $.fs.list(`${folder}/${job.val}`)
    journal.listed(
      job.val,
      entries.map(entry => ({ name: entry.name, modified: entry.mtimeMs })),
    )
  }
}

async function browse(
  $: EngineInterface,
  core: Root,
  { name, folder, session }: Job['histories'][0],
): Promise<Figures> {
  const { journal, view } = core
  journal.begin({ writer: 'probe', session, project: '/', home: '/', now: Date.now() })
  const counted = await jobs($, core, folder)
  view.parse('', Date.now())
  view.draw(FRAME)
  await jobs($, core, folder)
  const drawn = await best($, [0], () => view.draw(FRAME))
  view.act({ tag: 'scope' })
  view.act({ tag: 'scope' })
  const key = (text: string): number =>
    Math.min(...[0, 1, 2].map(() => timed(() => [view.search(text), view.draw(FRAME)])))
  const slowestKey = Math.max(...['d', 'do', 'doc', 'docx', 'r', 'ru', 'run', 'run_'].map(key))
  view.search('not in any command')
  const searched = await jobs($, core, folder)
  view.parse('stats', Date.now())
  const added = await jobs($, core, folder)
  view.parse('export csv', Date.now())
  const exporting = performance.now()
  do await jobs($, core, folder)
  while (view.nextExport())
  return {
    [`count a resumed conversation, ${name}`]: counted,
    [`draw 40 rows, ${name}`]: drawn,
    [`slowest key in the search, with its drawing, ${name}`]: shown(slowestKey),
    [`search all history in vain, ${name}`]: searched,
    [`stats, ${name}`]: added,
    [`export as CSV, ${name}`]: shown(performance.now() - exporting),
  }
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
  const core = fresh()
  for (const { name, commands, files } of job.verdicts) {
    let decision = ''
    const time = await best($, commands, command => {
      decision = judge(core, command, files)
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
  for (const history of job.histories) {
    Object.assign(figures, await browse($, fresh(), history))
    figures[`peak wasm memory after all of these, ${history.name}`] =
      `${((memory?.buffer.byteLength ?? 0) / 1e6).toFixed(0)} MB`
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
