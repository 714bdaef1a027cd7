// Does the reading and deleting that the core asks for, one piece at a time.
import type { EngineInterface } from 'claude-code'
import type { Job, Summary } from '../core/interfaces/command-log-core-journal.js'
import { conversation } from './conversation.ts'
import { messageOf } from './core.ts'
import { detached, later } from './detached.ts'
import { inTurn, isGone, listFolder, readFile, removeFile, writeFile } from './files.ts'
import { withJournal } from './journal.ts'
import { hasStatusLine, showStatus } from './status.tsx'
import { readTitle } from './titles.ts'

/** A status line on screen is checked this often against the history, which another conversation may clear. */
const WATCH_MS = 2000

let working: Promise<void> | undefined

/** Asks the core how things stand, and passes that on to the status line and to any collector. */
export async function publish($: EngineInterface): Promise<Summary | undefined> {
  const summary = await withJournal($, core => core.journal.summarize())
  if (summary && conversation.entered) showStatus($, summary.status)
  if (summary?.status && hasStatusLine()) later($, 'watch', WATCH_MS, () => void watch($))
  for (const { durationMs, ...rest } of summary?.metrics ?? []) {
    const attributes = { ...rest, duration_ms: durationMs }
    await $.telemetry.log({ to: 'collector', event: 'github_write', attributes }).catch(() => undefined)
  }
  return summary
}

/** Has the core count again if the conversation's history has been deleted, and answers whether it has. */
export async function checkHistory($: EngineInterface): Promise<boolean> {
  const witness = await withJournal($, core => core.journal.witness())
  const hasVanished = witness !== undefined && (await isGone($, witness).catch(() => false))
  if (hasVanished) await withJournal($, core => core.journal.vanished())
  return hasVanished
}

async function watch($: EngineInterface): Promise<void> {
  if (await inTurn(() => checkHistory($))) await work($)
  else if (conversation.entered) later($, 'watch', WATCH_MS, () => void watch($))
}

async function list($: EngineInterface, paths: string[]): Promise<void> {
  const results = await Promise.allSettled(paths.map(path => listFolder($, path)))
  await withJournal($, ({ journal }) => {
    for (const [at, result] of results.entries()) {
      if (result.status === 'fulfilled') journal.listed(paths[at] ?? '', result.value)
      else journal.listFailed(paths[at] ?? '', messageOf(result.reason))
    }
  })
}

async function load($: EngineInterface, paths: string[], reads: Promise<string | undefined>[]): Promise<void> {
  const texts = await Promise.all(reads)
  await withJournal($, ({ journal }) => {
    for (const [at, path] of paths.entries()) journal.loaded(path, texts[at])
  })
}

async function remove($: EngineInterface, path: string): Promise<void> {
  const isRemoved = await removeFile($, path).then(
    () => true,
    () => false,
  )
  await withJournal($, core => core.journal.removed(path, isRemoved))
}

async function doJob($: EngineInterface, job: Job): Promise<void> {
  if (job.tag === 'list-folders') {
    await list($, job.val)
  } else if (job.tag === 'read-files') {
    const reads = job.val.map(path => readFile($, path).catch(() => undefined))
    await load($, job.val, reads)
  } else if (job.tag === 'read-titles') {
    const [paths, reads] = [job.val.map(one => one.path), job.val.map(one => readTitle($, one))]
    await load($, paths, reads)
  } else if (job.tag === 'write') {
    await Promise.allSettled(job.val.map(file => writeFile($, file.path, file.text)))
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
