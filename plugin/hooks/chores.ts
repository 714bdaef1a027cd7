// Does the reading and deleting that the core asks for, one piece at a time.
import type { EngineInterface } from 'claude-code'
import type { Chore, Summary } from '../core/interfaces/command-log-core-journal.js'
import { currentSession } from './conversation.ts'
import { messageOf } from './core.ts'
import { detached } from './detached.ts'
import { inTurn, listFolder, readFile, removeFile } from './files.ts'
import { withJournal } from './journal.ts'
import { showStatus } from './status.tsx'

let working: Promise<void> | undefined

/** Asks the core how things stand, and passes that on to the status line and to any collector. */
export async function publish($: EngineInterface): Promise<Summary | undefined> {
  const summary = await withJournal($, core => core.journal.summarize())
  if (summary && currentSession() !== undefined) showStatus($, summary.status)
  for (const { durationMs, ...rest } of summary?.events ?? []) {
    const attributes = { ...rest, duration_ms: durationMs }
    await $.telemetry.log({ to: 'collector', event: 'github_write', attributes }).catch(() => undefined)
  }
  return summary
}

async function load($: EngineInterface, path: string): Promise<void> {
  const text = await readFile($, path).catch(() => undefined)
  await withJournal($, core => core.journal.loaded(path, text))
}

async function remove($: EngineInterface, path: string): Promise<void> {
  const isGone = await removeFile($, path).then(
    () => true,
    () => false,
  )
  await withJournal($, core => core.journal.removed(path, isGone))
}

async function doChore($: EngineInterface, chore: Chore): Promise<void> {
  if (chore.tag === 'list-folder') {
    const entries = await listFolder($, chore.val).catch(messageOf)
    await withJournal($, ({ journal }) =>
      typeof entries === 'string' ? journal.listFailed(chore.val, entries) : journal.listed(chore.val, entries),
    )
  } else if (chore.tag === 'read-files') {
    await Promise.all(chore.val.map(path => load($, path)))
  } else if (chore.tag === 'remove') {
    await Promise.all(chore.val.map(path => remove($, path)))
  } else if (chore.tag === 'pause') {
    // A round trip to the host lets any waiting hook run.
    await $.session.id()
  } else {
    if (chore.tag === 'notice') $.ui.log(chore.val)
    await publish($)
  }
}

async function nextChore($: EngineInterface): Promise<boolean> {
  const chore = await withJournal($, core => core.journal.nextChore())
  if (chore) await doChore($, chore)
  else working = undefined
  return chore !== undefined
}

async function workOn($: EngineInterface): Promise<void> {
  try {
    while (await inTurn(() => nextChore($)));
  } catch {
    working = undefined
  }
}

/** Works until no chore is left. It never rejects. */
export function work($: EngineInterface): Promise<void> {
  working ??= detached(() => workOn($))
  return working
}

async function nextExpiryChore($: EngineInterface): Promise<boolean> {
  const chore = await withJournal($, core => core.journal.nextExpiryChore())
  if (chore) await doChore($, chore)
  return chore !== undefined
}

/** Deletes the history that is past its time, taking turns with the saves and the other chores. */
export async function expire($: EngineInterface, days: number): Promise<void> {
  await withJournal($, core => core.journal.expire(days, Date.now()))
  while (await inTurn(() => nextExpiryChore($)));
  void work($)
}
