// Loads the Rust core, and tells the person once if it cannot be used.
import type { EngineInterface } from 'claude-code'
import { instantiate, type Root } from '../core/command-log.js'
import { FAILED, notLoaded, trapped } from './fallback.ts'

type Notice = 'trap' | 'rules' | 'no core'

const told = new Set<Notice>()
let compiling: Promise<WebAssembly.Module | undefined> | undefined
let loadFault: string | undefined

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

export const whyNoCore = (): string => loadFault ?? FAILED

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
    loadFault = notLoaded(messageOf(error))
    return void $.ui.log(loadFault)
  }
}

/** A fresh instance of the core, or nothing if its module cannot be compiled. */
export async function newInstance($: EngineInterface): Promise<Root | undefined> {
  compiling ??= compile($)
  const module = await compiling
  return module && instantiate(() => module, {})
}

/** An instance has trapped, and its owner has dropped it. */
export function tellOfTrap($: EngineInterface, error: unknown): void {
  if (isUntold('trap')) $.ui.log(trapped(messageOf(error)))
}
