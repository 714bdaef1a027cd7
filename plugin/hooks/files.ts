// The history folder, through the host's file calls. Paths are relative to it.
import type { EngineInterface } from 'claude-code'
import { messageOf } from './core.ts'
import { language } from './language.ts'
import { WORDS } from './words.ts'

let folder: string | undefined
let queue: Promise<unknown> = Promise.resolve()

/** File work is done one piece at a time, so that a read never crosses a save. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const done = queue.then(work)
  queue = done.catch(() => undefined)
  return done
}

export async function homeFolder($: EngineInterface): Promise<string> {
  return (await $.env.get('HOME')) || (await $.env.get('USERPROFILE')) || ''
}

export async function settingsFolder($: EngineInterface): Promise<string> {
  folder ??= (await $.env.get('CLAUDE_CONFIG_DIR')) || `${await homeFolder($)}/.claude`
  return folder
}

export async function historyFolder($: EngineInterface): Promise<string> {
  return `${await settingsFolder($)}/command-log`
}

/** Where a folder really is, with every link followed. Its path is not one in the history folder. */
export async function realPath($: EngineInterface, path: string): Promise<string | undefined> {
  const found = await $.fs.stat(path, { resolve: true }).catch(() => undefined)
  return found?.kind === 'dir' ? found.realPath : undefined
}

/** The names in a folder, in order and one a line. Its path is not one in the history folder. */
export async function namesIn($: EngineInterface, path: string): Promise<string | undefined> {
  const names = (await $.fs.list(path).catch(() => undefined))?.map(entry => entry.name)
  return names?.sort().join('\n')
}

/** Answers for a call on something that is not there. Any other failure stays one. */
function ifMissing<T>(answer: T): (error: unknown) => T {
  return error => {
    if (messageOf(error).endsWith('ENOENT')) return answer
    throw error
  }
}

export async function listFolder($: EngineInterface, path: string): Promise<string> {
  const entries = await $.fs.list(`${await historyFolder($)}/${path}`).catch(ifMissing([]))
  return entries.map(entry => `${entry.name}/${entry.size}/${Math.floor(entry.mtimeMs)}\0`).join('')
}

export async function readFile($: EngineInterface, path: string): Promise<string> {
  return $.fs.read(`${await historyFolder($)}/${path}`).catch(ifMissing(''))
}

/** The start and the end of any file, by its full path, with a line break for whatever lies between them. */
export async function readEnds($: EngineInterface, path: string, length: number): Promise<string> {
  const { size } = await $.fs.stat(path)
  if (size <= 2 * length) return $.fs.read(path, { length: 2 * length })
  const ends = await Promise.all([0, size - length].map(offset => $.fs.read(path, { offset, length })))
  return ends.join('\n')
}

export async function isGone($: EngineInterface, path: string): Promise<boolean> {
  return !(await $.fs.exists(`${await historyFolder($)}/${path}`))
}

export async function writeFile($: EngineInterface, path: string, text: string): Promise<void> {
  await $.fs.write(`${await historyFolder($)}/${path}`, text)
}

export async function removeFile($: EngineInterface, path: string): Promise<void> {
  await $.fs.remove(`${await historyFolder($)}/${path}`).catch(ifMissing(undefined))
}

/**
 * Replaces a file in one step, so that a crash or a full disk leaves what it held before. Answers with whether it
 * did: `mayReplace` has the last word, once the draft is written.
 */
export async function updateFile(
  $: EngineInterface,
  path: string,
  change: (text: string) => Promise<string | undefined>,
  mayReplace?: () => Promise<boolean>,
): Promise<boolean> {
  const file = `${await historyFolder($)}/${path}`
  const changed = await change(await readFile($, path))
  if (changed === undefined) throw new Error(WORDS[language()].coreFailed)
  await $.fs.write(`${file}.tmp`, changed)
  if (mayReplace && !(await mayReplace())) return false
  await $.fs.rename(`${file}.tmp`, file)
  return true
}
