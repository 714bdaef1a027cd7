// Times the pane over a long history. Each page gets a fresh instance, so only what is on disk is warm.
import type { EngineInterface } from 'claude-code'
import type { Root } from '../core/command-log.js'
import type { Job } from '../core/interfaces/command-log-core-journal.js'
import { type Figures, shown, timed } from './timing.ts'

export type History = { folder: string; project: string; session: string; isWarm: boolean }

const FRAME = { columns: 71, rows: 40, isFocused: true, now: Date.now(), utcOffsetMinutes: 0 }

/** Does a job as the mod does. */
async function doJob($: EngineInterface, { journal }: Root, folder: string, job: Job): Promise<unknown> {
  const list = async (path: string): Promise<void> => {
    const entries = await $.fs.list(`${folder}/${path}`).catch(() => [])
    journal.listed(path, entries.map(entry => `${entry.name}/${entry.size}/${Math.floor(entry.mtimeMs)}\0`).join(''))
  }
  const read = async (path: string): Promise<void> =>
    journal.loaded(path, await $.fs.read(`${folder}/${path}`).catch(() => ''))
  if (job.tag === 'list-folders') return Promise.all(job.val.map(list))
  if (job.tag === 'read-files') return Promise.all(job.val.map(read))
  if (job.tag === 'read-titles') return Promise.all(job.val.map(one => read(one.path)))
  if (job.tag === 'write') return Promise.all(job.val.map(file => $.fs.write(`${folder}/${file.path}`, file.text)))
  if (job.tag === 'remove') return Promise.allSettled(job.val.map(path => $.fs.remove(`${folder}/${path}`)))
  return $.session.id()
}

/** Does the jobs until the pane is full, or with no pane until there are none, and answers with the time they took. */
async function jobs($: EngineInterface, core: Root, folder: string, hasPane: boolean): Promise<string> {
  const start = performance.now()
  let [longest, filled] = [0, 0]
  for (;;) {
    const before = performance.now()
    const job = core.journal.nextJob()
    longest = Math.max(longest, performance.now() - before)
    if (!job) break
    await doJob($, core, folder, job)
    if (hasPane && !filled && job.tag === 'redraw' && !core.view.draw(FRAME).isLoading) filled = performance.now()
  }
  return `${shown((filled || performance.now()) - start)}, in slices of at most ${shown(longest)}`
}

export async function browse($: EngineInterface, history: History, fresh: () => Root): Promise<Figures> {
  const { folder, project, session, isWarm } = history
  const begin = (): Root => {
    const core = fresh()
    core.journal.begin({ writer: 'probe', session, project, home: '/', now: Date.now() })
    return core
  }
  /** A page, in the scope that many steps wider than the conversation. */
  const open = (args: string, wider: number, search = ''): Root => {
    const core = begin()
    core.view.parse(args, Date.now())
    for (let step = 0; step < wider; step++) core.view.act({ tag: 'scope' })
    core.view.search(search)
    core.view.draw(FRAME)
    return core
  }
  const page = (args: string, wider: number, search = ''): Promise<string> =>
    jobs($, open(args, wider, search), folder, true)
  const figures: Figures = {}
  const note = async (name: string, figure: Promise<string>): Promise<void> => {
    figures[`${name}, ${isWarm ? 'warm' : 'cold'}`] = await figure
  }
  await note('count a resumed conversation', jobs($, begin(), folder, false))
  await note("a search's first 40 rows", page('', 2, 'docker'))
  await note('search all history in vain', page('', 2, 'not in any command'))
  await note('stats of all history', page('stats', 2))
  if (!isWarm) return figures
  await note('stats of the project', page('stats', 1))
  await note('stats of the conversation', page('stats', 0))
  await note('the sessions page', page('sessions', 0))

  const core = open('', 2, 'not in any command')
  const { view } = core
  await jobs($, core, folder, true)
  const best = (work: () => unknown): number => Math.min(...[0, 1, 2].map(() => timed(work)))
  const key = (text: string): number => best(() => [view.search(text), view.draw(FRAME)])
  const keys = ['d', 'do', 'doc', 'docx', 'r', 'ru', 'run', 'run_', '']
  figures['slowest key in the search, with its drawing'] = shown(Math.max(...keys.map(key)))
  await jobs($, core, folder, true)
  figures['draw 40 rows'] = shown(best(() => view.draw(FRAME)))
  view.closed()
  view.parse('export csv', Date.now())
  const exporting = performance.now()
  do await jobs($, core, folder, false)
  while (view.nextExport())
  return { ...figures, 'export the conversation as CSV': shown(performance.now() - exporting) }
}
