// Copies what a conversation is called from its transcript to the history. The core picks it out and masks it.
import type { EngineInterface } from 'claude-code'
import type { Titled } from '../core/interfaces/command-log-core-journal.js'
import { sessionId } from './conversation.ts'
import { inTurn, readEnds, readFile, settingsFolder, updateFile } from './files.ts'
import { withJournal } from './journal.ts'

/** The file of the last conversation that was described. */
let described: string | undefined

async function describe($: EngineInterface, path: string, stored: string, transcript: string): Promise<string> {
  const length = await withJournal($, core => core.journal.transcriptEndBytes())
  const ends = await readEnds($, transcript, length ?? 0)
  const text = await withJournal($, core => core.journal.describe(stored, ends))
  if (text !== undefined) await updateFile($, path, async () => text).catch(() => undefined)
  return text ?? stored
}

/** Reads a conversation's file, which for one that an earlier release recorded is made now. It never rejects. */
export async function readTitle($: EngineInterface, { path, transcript }: Titled): Promise<string | undefined> {
  const stored = await readFile($, path).catch(() => undefined)
  return stored === '' ? describe($, path, '', `${await settingsFolder($)}/${transcript}`).catch(() => '') : stored
}

async function describeOwn($: EngineInterface, isAtRest: boolean): Promise<void> {
  const path = await withJournal($, core => core.journal.aboutPath())
  if (path === undefined || (path === described && !isAtRest)) return
  const { transcriptPath } = await $.session.info()
  // Around /clear and /resume, the host may still give the other conversation's.
  if (!transcriptPath.includes(await sessionId($))) return
  described = path
  const text = await describe($, path, await readFile($, path), transcriptPath)
  await withJournal($, core => core.journal.loaded(path, text))
}

/** Keeps what this conversation is called: after its first save, and then only at rest. It never rejects. */
export function keepTitle($: EngineInterface, isAtRest: boolean): Promise<void> {
  return inTurn(() => describeOwn($, isAtRest)).catch(() => undefined)
}
