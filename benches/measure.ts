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

async function inTerminal(box: Sandbox, args: string[], isDone: () => boolean): Promise<string> {
  const terminal = await Terminal.open(box, [...args, '/measure'])
  try {
    await until(isDone, () => terminal.screen())
    return terminal.screen()
  } finally {
    terminal.close()
  }
}

export async function measure<T>(
  box: Sandbox,
  mods: string[],
  job: object,
  args: string[] = [],
  hasTerminal = false,
): Promise<T> {
  const result = path.join(box.work, 'result.json')
  fs.rmSync(result, { force: true })
  put(path.join(box.work, 'job.json'), JSON.stringify(job))
  const words = ['--permission-mode', 'default', ...mods.flatMap(mod => ['--plugin-dir', mod]), ...args]
  const output = hasTerminal
    ? await inTerminal(box, words, () => fs.existsSync(result))
    : (await claude(box, ['-p', '/measure', ...words])).output
  if (!fs.existsSync(result)) throw new Error(`the host gave no result: ${output}`)
  return JSON.parse(fs.readFileSync(result, 'utf8'))
}
