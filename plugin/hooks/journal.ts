// The core's journal instance: starts it, hands it the calls, and starts it again after a trap.
import type { EngineInterface } from 'claude-code'
import type { Root } from '../core/command-log.js'
import type { Call } from '../core/interfaces/command-log-core-journal.js'
import { sessionId } from './conversation.ts'
import { newInstance, tellOfTrap } from './core.ts'
import { homeFolder } from './files.ts'

type Instance = {
  core: Root
  /** Names it in its files and its handover. A fresh one must not number its files as the last did. */
  writer: string
  /** The conversation that it has been told of. */
  session?: string
}

const ATTEMPTS = 3

/** Names this copy of the mod. */
export const COPY: string = crypto.randomUUID().slice(0, 8)
/** Calls that have changed since the core last saw them. */
export const unseen = new Set<Call>()
/** Calls that the core has seen, and whose ends are not on disk yet. */
export const unsaved = new Set<Call>()

let starting: Promise<Instance | undefined> | undefined
let isRecovering = false

async function start($: EngineInterface): Promise<Instance | undefined> {
  const [core, { value }] = await Promise.all([newInstance($), $.state.get({ plugin: 'command-log', key: 'handover' })])
  if (value) core?.journal.adopt(value)
  return core && { core, writer: COPY + crypto.randomUUID().slice(0, 4) }
}

async function begin($: EngineInterface, instance: Instance, session: string): Promise<void> {
  const [project, home] = await Promise.all([$.session.root().catch(() => ''), homeFolder($).catch(() => '')])
  if (instance.session === session) return
  instance.core.journal.begin({ writer: instance.writer, session, project, home, now: Date.now() })
  instance.session = session
}

/** After a trap, calls are told one at a time, and one that traps again is dropped, or it would trap for ever. */
function tell(core: Root, calls: Call[]): void {
  for (const batch of isRecovering ? calls.map(call => [call]) : [calls]) {
    for (const call of batch) {
      unseen.delete(call)
      if (isRecovering) unsaved.delete(call)
      else unsaved.add(call)
    }
    core.journal.observe(batch)
    if (isRecovering) for (const call of batch) unsaved.add(call)
  }
  isRecovering = false
}

/** Runs `use` on an instance that has seen every call, or those that are due. With no core, or one that keeps trapping, it answers nothing. */
export async function withJournal<T>(
  $: EngineInterface,
  use: (core: Root) => T,
  isDue?: (call: Call) => boolean,
): Promise<T | undefined> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      starting ??= start($)
      const [instance, session] = [await starting, await sessionId($).catch(() => '')]
      // Without the core there is no masking, so no text is kept.
      if (!instance) return void unseen.clear()
      if (instance.session !== session) await begin($, instance, session)
      if (unseen.size > 0) tell(instance.core, isDue && !isRecovering ? [...unseen].filter(isDue) : [...unseen])
      return use(instance.core)
    } catch (error) {
      starting = undefined
      isRecovering = true
      for (const call of unsaved) unseen.add(call)
      tellOfTrap($, error)
    }
  }
  return undefined
}

const hasEnded = (call: Call): boolean => call.reply !== undefined

/** Hands the core the calls that have ended, so that the next save holds nothing up for them. */
export async function tellOfEnded($: EngineInterface): Promise<void> {
  if (starting && [...unseen].some(hasEnded)) await withJournal($, () => undefined, hasEnded)
}
