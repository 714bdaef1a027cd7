// What happens as a conversation begins and ends.
import type { EngineInterface, SessionStartInput } from 'claude-code'
import { conversation, sessionId } from './conversation.ts'
import { loadGuard, loadProfile, resetGuard } from './guard.ts'
import { expire, work } from './jobs.ts'
import { save } from './saving.ts'
import { showStatus } from './status.tsx'
import { keepTitle } from './titles.ts'

/** The core is compiled this long after the start, so that it does not hold the start up. */
const WARM_UP_MS = 150
/** A headless run with old history left to delete does not exit until this long after its start. */
const EXPIRY_MS = 5000

let isWarm = false

async function hasSettingsHooks($: EngineInterface): Promise<boolean> {
  return Object.keys((await $.settings.read({ key: 'hooks' })) ?? {}).length > 0
}

/**
 * Whether a question may go to an app or a settings hook, and not to a terminal. Only then is the hook that carries our
 * reason needed, which costs each call more than any other.
 */
export async function mayHandOnQuestions($: EngineInterface, e: SessionStartInput): Promise<boolean> {
  if (e.isInteractive) return false
  return (await $.env.get('CLAUDE_CODE_ENTRYPOINT')) !== 'sdk-cli' || hasSettingsHooks($)
}

/**
 * Tells a settings hook that this conversation is looked after. Once a mod has set a variable, the host spends
 * about 0.3 ms more on every call, so the mark is made only where the settings hold some hook.
 */
export async function markLive($: EngineInterface): Promise<void> {
  if ((await hasSettingsHooks($)) && (await loadGuard($))) await $.env.set('COMMAND_LOG_LIVE', await sessionId($))
}

/** Takes up the conversation, unless that is done, and answers with its id. */
export async function enter($: EngineInterface, id?: string): Promise<string> {
  const session = id ?? (conversation.entered && conversation.id) ?? (await $.session.id())
  if (conversation.id !== session || !conversation.entered) {
    resetGuard()
    conversation.id = session
    conversation.entered = markLive($).catch(() => undefined)
    if (isWarm) void work($)
  }
  await conversation.entered
  return session
}

async function warmUp($: EngineInterface, retentionDays: number): Promise<void> {
  isWarm = true
  await loadProfile($)
  await save($)
  await expire($, retentionDays).catch(() => undefined)
}

export function start($: EngineInterface, retentionDays: number): void {
  void enter($).catch(() => undefined)
  const warmedUp = new Promise<void>(done => $.clock.after(WARM_UP_MS, () => void warmUp($, retentionDays).then(done)))
  if (retentionDays > 0) $.session.waitUntil(Promise.race([warmedUp, $.clock.sleep(EXPIRY_MS)]), { label: 'retention' })
}

export async function leave($: EngineInterface): Promise<void> {
  await save($)
  await keepTitle($, true)
  conversation.entered = undefined
  showStatus($, undefined)
  if (await $.env.get('COMMAND_LOG_LIVE')) await $.env.set('COMMAND_LOG_LIVE', undefined)
}
