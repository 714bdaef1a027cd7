// Which conversation this is. /clear and /resume change it without starting the mod again.
import type { EngineInterface } from 'claude-code'

type Conversation = {
  /** Until the next is known, that of an ended one stays: the host may give either id in between. */
  id?: string
  /** Set while it goes on. It resolves once a settings hook can know that the mod looks after it. */
  entered?: Promise<void>
}

export const conversation: Conversation = {}

export async function sessionId($: EngineInterface): Promise<string> {
  const id = conversation.id ?? (await $.session.id())
  conversation.id ??= id
  return conversation.id
}
