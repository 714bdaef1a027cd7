// Finds the results of MCP writes in the conversation. Only their checks are heard, and `register.tsx` says why.
import type { EngineInterface, ToolUseSummary } from 'claude-code'
import type { Call } from '../core/interfaces/command-log-core-journal.js'
import { later } from './detached.ts'
import { judged } from './permission.ts'
import { copyOf } from './result.ts'
import { changed } from './saving.ts'

const POLL_MS = 500
/** Until the turn ends, a result is looked for among this many of the last messages. */
const RECENT_MESSAGES = 32

const unwatched = new Set<Call>()

export const unwatchedCall = (id: string): Call | undefined => [...unwatched].find(call => call.id === id)

async function resultOf($: EngineInterface, call: Call, last?: number): Promise<ToolUseSummary | undefined> {
  const messages = await $.session.messages({ agentId: call.agent, last }).catch(() => [])
  const uses = Array.isArray(messages) ? messages.flatMap(message => message.toolUses) : []
  return uses.find(use => use.tool_use_id === call.id && use.text !== undefined)
}

async function settle($: EngineInterface, call: Call, isLastChance: boolean): Promise<void> {
  const result = await resultOf($, call, isLastChance ? undefined : RECENT_MESSAGES)
  if (!(result || isLastChance) || !unwatched.delete(call)) return
  // A message does not say when it came, so no time is put down to the call.
  call.ended = call.checked?.at ?? call.started
  call.reply = result && copyOf(result, undefined, call)
  judged.delete(call.id)
  await changed($, call)
}

function poll($: EngineInterface): void {
  if (unwatched.size === 0) return
  const look = (): Promise<unknown> => Promise.allSettled([...unwatched].map(call => settle($, call, false)))
  later($, 'results', POLL_MS, () => void look().then(() => poll($)))
}

export function awaitResult($: EngineInterface, call: Call): void {
  if (call.origin === 'engine') {
    unwatched.add(call)
    poll($)
  } else {
    // The conversation holds nothing of a mod's or a settings hook's call.
    call.ended = call.started
    judged.delete(call.id)
  }
}

/** Takes a last look for the results of the calls that `isOver` picks. */
export async function settleUnwatched($: EngineInterface, isOver: (call: Call) => boolean): Promise<void> {
  for (const call of [...unwatched].filter(isOver)) await settle($, call, true)
}
