// Keeps the person's rules where the host can: those of the conversation in its state, and the others in the `allow` option.
import type { EngineInterface } from 'claude-code'
import type { Grant } from '../core/interfaces/command-log-core-guard.js'
import { sessionId } from './conversation.ts'
import { whyNoCore } from './core.ts'
import { type Guard, resetGuard, setAllow, withGuard } from './guard.ts'

const KEY = 'command-log.allow'

/** The `allow` option as it is stored now, unless an organization owns it. */
export async function allowOption($: EngineInterface): Promise<string | undefined> {
  const row = (await $.config.list().catch(() => [])).find(({ key }) => key === KEY)
  return row && !row.isLocked ? String(row.value) : undefined
}

async function saveOption($: EngineInterface, value: string): Promise<boolean> {
  const answer = await $.config.set({ key: KEY, value }).catch(() => undefined)
  if (!answer || answer.deny !== undefined) return false
  // The host starts a new copy of the mod with it, but this one may have calls to finish.
  setAllow(value)
  return true
}

/**
 * Stores what `change` makes of the rules, and answers with whether that went into the option. If the option cannot be saved,
 * `change` is asked again, with none. `tell` comes before the saving, whose reload can end this copy of the mod.
 */
export async function keep(
  $: EngineInterface,
  change: (guard: Guard, option: string | undefined) => Grant,
  tell: (text: string) => void,
): Promise<boolean> {
  const store = async (option: string | undefined): Promise<Grant | undefined> => {
    const grant = await withGuard($, guard => change(guard, option))
    const session = await sessionId($)
    if (grant) await $.state.set({ plugin: 'command-log', key: 'granted' }, { session, rules: grant.rules })
    tell(grant?.text ?? whyNoCore())
    return grant
  }
  const grant = await store(await allowOption($))
  const isSaved = grant?.option !== undefined && (await saveOption($, grant.option))
  if (grant?.option !== undefined && !isSaved) await store(undefined)
  resetGuard()
  return isSaved
}
