// Loaded beneath the plugin being measured. It makes calls, and answers them so that nothing runs.
import type { Register, ToolCallInput } from 'claude-code'

const TOOLS = { tool: ['Bash', 'Read', 'Write'] } as const

export const register: Register = on => {
  on('session.start', async ($, e, next) => {
    await $.command.register({ name: 'measure', description: 'Time the calls in job.json' })
    return next(e)
  })
  on('tool.check', TOOLS, () => ({ decision: 'allow' }))
  on('tool.run', { tool: 'Bash' }, () => ({ result: { stdout: '', stderr: '', interrupted: false } }))
  on('tool.run', { tool: 'Read' }, (_$, e) => ({
    result: { type: 'text', file: { filePath: e.file_path, content: '', numLines: 0, startLine: 1, totalLines: 0 } },
  }))
  on('tool.run', { tool: 'Write' }, (_$, e) => ({
    result: { type: 'create', filePath: e.file_path, content: '', structuredPatch: [], originalFile: null },
  }))
  on('command.run', { command: 'measure' }, async $ => {
    const arrived = Date.now()
    const { calls, settleMs }: { calls: ToolCallInput[]; settleMs: number } = JSON.parse(await $.fs.read('job.json'))
    await $.clock.sleep(settleMs)
    const times: number[] = []
    for (const call of calls) {
      const start = performance.now()
      const { deny } = await $.tool.call(call)
      if (deny !== undefined) throw new Error(deny)
      times.push(performance.now() - start)
    }
    await $.fs.write('result.json', JSON.stringify({ arrived, times }))
    return { text: 'measured' }
  })
}
