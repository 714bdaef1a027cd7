// Loads the Rust core, and tells the person once if it cannot be used.
import type { EngineInterface } from 'claude-code'
import { instantiate, type Root } from '../core/command-log.js'
import { firstLanguage, language } from './language.ts'
import { WORDS } from './words.ts'

type Notice = 'trap' | 'rules' | 'no core'

const CAUSE_LENGTH = 120

const told = new Set<Notice>()
let compiling: Promise<WebAssembly.Module | undefined> | undefined
let loadFault: string | undefined

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const whyNoCore = (reader = language()): string =>
  loadFault === undefined ? WORDS[reader].failed : WORDS[reader].notLoaded(loadFault)

/** True the first time that it is asked about a notice. */
export function isUntold(notice: Notice): boolean {
  const isFirst = !told.has(notice)
  told.add(notice)
  return isFirst
}

async function compile($: EngineInterface): Promise<WebAssembly.Module | undefined> {
  try {
    return await $.wasm.compile('../core/command-log.core.wasm')
  } catch (error) {
    loadFault = messageOf(error).slice(0, CAUSE_LENGTH)
    return void $.ui.log(whyNoCore(await firstLanguage($)))
  }
}

/** A fresh instance of the core, or nothing if its module cannot be compiled. */
export async function newInstance($: EngineInterface): Promise<Root | undefined> {
  compiling ??= compile($)
  const [module] = await Promise.all([compiling, firstLanguage($)])
  const core = module && instantiate(() => module, {})
  if (language() !== 'english') core?.guard.setLanguage(language())
  return core
}

/** An instance has trapped, and its owner has dropped it. */
export function tellOfTrap($: EngineInterface, error: unknown): void {
  if (isUntold('trap')) $.ui.log(WORDS[language()].trapped(messageOf(error).slice(0, CAUSE_LENGTH)))
}
