// Runs one of the benchmark's mods in the real host.
import fs from 'node:fs'
import path from 'node:path'
import { claude } from '../harness/headless.ts'
import { put, type Sandbox } from '../harness/sandbox.ts'
import { Terminal, until } from '../harness/terminal.ts'

export const MODS: string = path.join(import.meta.dirname, 'mods')
export const SESSION = '11111111-2222-4333-8444-555555555555'

export function report(name: string, figure: string): void {
  console.log(`| ${name} | ${figure} |`)
}

async function inTerminal(
  box: Sandbox,
  args: string[],
  env: Record<string, string>,
  isDone: () => boolean,
): Promise<string> {
  const terminal = await Terminal.open(box, [...args, '/measure'], { env })
  try {
    await until(isDone, () => terminal.screen())
    return terminal.screen()
  } finally {
    terminal.close()
  }
}

export type How = { args?: string[]; hasTerminal?: boolean; env?: Record<string, string> }

export async function measure<T>(box: Sandbox, mods: string[], job: object, how: How = {}): Promise<T> {
  const { args = [], hasTerminal, env = {} } = how
  const result = path.join(box.work, 'result.json')
  fs.rmSync(result, { force: true })
  put(path.join(box.work, 'job.json'), JSON.stringify(job))
  const words = ['--permission-mode', 'default', ...mods.flatMap(mod => ['--plugin-dir', mod]), ...args]
  const output = hasTerminal
    ? await inTerminal(box, words, env, () => fs.existsSync(result))
    : (await claude(box, ['-p', '/measure', ...words], { env })).output
  if (!fs.existsSync(result)) throw new Error(`the host gave no result: ${output}`)
  return JSON.parse(fs.readFileSync(result, 'utf8'))
}
