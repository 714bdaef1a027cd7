// Does the reading and deleting that the core asks for, one piece at a time.
import type { EngineInterface } from 'claude-code'
import type { Job, Summary } from '../core/interfaces/command-log-core-journal.js'
import { conversation } from './conversation.ts'
import { messageOf } from './core.ts'
import { detached } from './detached.ts'
import { inTurn, listFolder, readFile, removeFile } from './files.ts'
import { withJournal } from './journal.ts'
import { showStatus } from './status.tsx'

let working: Promise<void> | undefined

/** Asks the core how things stand, and passes that on to the status line and to any collector. */
export async function publish($: EngineInterface): Promise<Summary | undefined> {
  const summary = await withJournal($, core => core.journal.summarize())
  if (summary && conversation.entered) showStatus($, summary.status)
  for (const { durationMs, ...rest } of summary?.metrics ?? []) {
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

async function doJob($: EngineInterface, job: Job): Promise<void> {
  if (job.tag === 'list-folder') {
    const entries = await listFolder($, job.val).catch(messageOf)
    await withJournal($, ({ journal }) =>
      typeof entries === 'string' ? journal.listFailed(job.val, entries) : journal.listed(job.val, entries),
    )
  } else if (job.tag === 'read-files') {
    await Promise.all(job.val.map(path => load($, path)))
  } else if (job.tag === 'remove') {
    await Promise.all(job.val.map(path => remove($, path)))
  } else if (job.tag === 'pause') {
    // A round trip to the host lets any waiting hook run.
    await $.session.id()
  } else {
    if (job.tag === 'notice') $.ui.log(job.val)
    await publish($)
  }
}

async function nextJob($: EngineInterface): Promise<boolean> {
  const job = await withJournal($, core => core.journal.nextJob())
  if (job) await doJob($, job)
  else working = undefined
  return job !== undefined
}

async function workOn($: EngineInterface): Promise<void> {
  try {
    while (await inTurn(() => nextJob($)));
  } catch {
    working = undefined
  }
}

/** Works until no job is left. It never rejects. */
export function work($: EngineInterface): Promise<void> {
  working ??= detached(() => workOn($))
  return working
}

async function nextExpiryJob($: EngineInterface): Promise<boolean> {
  const job = await withJournal($, core => core.journal.nextExpiryJob())
  if (job) await doJob($, job)
  return job !== undefined
}

/** Deletes the history that is past its time, taking turns with the saves and the other jobs. */
export async function expire($: EngineInterface, days: number): Promise<void> {
  await withJournal($, core => core.journal.expire(days, Date.now()))
  while (await inTurn(() => nextExpiryJob($)));
  void work($)
}
