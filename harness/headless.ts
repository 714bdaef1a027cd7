// Runs the real Claude Code with no terminal.
import { type ChildProcess, spawn } from 'node:child_process'
import { type Script, scriptedModel, type Told } from './model.ts'
import { environment, hostBinary, type Sandbox } from './sandbox.ts'

export type Launch = {
  script?: Script
  env?: Record<string, string>
  /** A release of Claude Code other than the pinned one. */
  version?: string
  /** A copy of the binary, for a user who cannot reach the installed one. */
  binary?: string
  /** Words to put before the binary, such as `setpriv …`. */
  prefix?: string[]
  onSpawn?: (child: ChildProcess) => void
}
export type Run = { status: number | null; output: string; told: Told[]; requests: string[] }

export async function claude(box: Sandbox, args: string[], launch: Launch = {}): Promise<Run> {
  const model = await scriptedModel(launch.script ?? {})
  const [program = '', ...words] = [...(launch.prefix ?? []), launch.binary ?? hostBinary(launch.version), ...args]
  const child = spawn(program, words, {
    cwd: box.work,
    env: { ...environment(box, model.port), ...launch.env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 540_000,
  })
  launch.onSpawn?.(child)
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      output += chunk
    })
  }
  const status = await new Promise<number | null>(closed => child.on('close', closed))
  model.close()
  return { status, output, told: model.told, requests: model.requests }
}
