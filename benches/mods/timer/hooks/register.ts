// Times a verdict on each script in a folder, with its files fetched as the mod fetches them.
// The benchmark copies a plugin's core/ beside this folder.
import type { EngineInterface, Register } from 'claude-code'
import { instantiate, type Root } from '../core/command-log.js'
import type { Wanted } from '../core/interfaces/command-log-core-guard.js'

type Job = { folder: string; scripts: string[] }

async function fetched($: EngineInterface, { aspect, path, length }: Wanted): Promise<string | undefined> {
  if (aspect === 'real-path') return (await $.fs.stat(path, { resolve: true })).realPath
  if (aspect === 'names') return (await $.fs.list(path)).map(entry => entry.name).join('\n')
  return $.fs.read(path, { length })
}

async function isAsked($: EngineInterface, { guard }: Root, folder: string, script: string): Promise<boolean> {
  for (const files: Parameters<Root['guard']['judge']>[2] = []; ; ) {
    const answer = guard.judge(`bash '${script}'`, 'bash', files)
    if (answer.tag !== 'needs') return answer.tag === 'writes' && answer.val.decision !== 'pass'
    const texts = await Promise.all(
      answer.val.map(one =>
        fetched($, { ...one, path: one.path.startsWith('/') ? one.path : `${folder}/${one.path}` }).catch(
          () => undefined,
        ),
      ),
    )
    files.push(...answer.val.map((wanted, at) => ({ wanted, text: texts[at] })))
  }
}

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'measure', description: 'Time the scripts in job.json' })
    return next(e)
  })
  on('command.run', { command: 'measure' }, async $ => {
    const { folder, scripts }: Job = JSON.parse(await $.fs.read('job.json'))
    const module = await $.wasm.compile('../core/command-log.core.wasm')
    const core = instantiate(
      () => module,
      {},
      (compiled, imports) => new WebAssembly.Instance(compiled, imports),
    )
    const results = []
    for (const script of scripts) {
      const start = performance.now()
      const asked = await isAsked($, core, folder, script)
      results.push({ asked, ms: performance.now() - start })
    }
    await $.fs.write('result.json', JSON.stringify(results))
    return { text: 'measured' }
  })
}
