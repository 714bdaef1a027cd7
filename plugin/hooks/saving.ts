// Saves the records in batches, off the path of any call.
import type { EngineInterface } from 'claude-code'
import type { Root } from '../core/command-log.js'
import type { Call, Handover } from '../core/interfaces/command-log-core-journal.js'
import { messageOf } from './core.ts'
import { detached, later } from './detached.ts'
import { historyFolder, inTurn } from './files.ts'
import { saveOwnFile } from './forgetting.ts'
import { checkHistory, publish, work } from './jobs.ts'
import { COPY, unsaved, unseen, withJournal } from './journal.ts'
import { keepTitle } from './titles.ts'

const BATCH_MS = 200
const RETRY_MS = 1000

/** Resolves once the next save is sure to happen. */
let batch: Promise<void> | undefined
let onHeld: (() => void) | undefined
let isFailing = false

/** Whether the last save left something unwritten. */
export const isSavingFailing = (): boolean => isFailing

/**
 * A reload ends a copy's timers, but lets its hooks finish. So the wait before a save is spent inside a hook,
 * `holdBatch`, raised by setting a value. If that hook is not this copy's any more, the save happens at once.
 */
function schedule($: EngineInterface): Promise<void> {
  batch ??= new Promise<void>(held => {
    onHeld = held
    const saveIfUnheld = async (): Promise<void> => {
      if (onHeld === held) await release($)
    }
    const hold = $.state.set({ plugin: 'command-log', key: 'batch' }, COPY)
    void hold.then(saveIfUnheld, saveIfUnheld).finally(held)
  })
  return batch
}

function release($: EngineInterface): Promise<void> {
  batch = undefined
  onHeld = undefined
  return save($)
}

export async function holdBatch($: EngineInterface, copy: unknown): Promise<void> {
  if (copy !== COPY) return
  onHeld?.()
  await $.clock.sleep(BATCH_MS).catch(() => undefined)
  await release($)
}

export function changed($: EngineInterface, call: Call): Promise<void> {
  unseen.add(call)
  return schedule($)
}

/** Tells the core of something that may settle a record, such as the end of a background task. */
export async function notify($: EngineInterface, tell: (journal: Root['journal'], now: number) => void): Promise<void> {
  await withJournal($, core => tell(core.journal, Date.now()))
  await schedule($)
}

/** Saves one file, and answers whether that worked. */
async function saveFile($: EngineInterface, path: string): Promise<boolean> {
  try {
    await saveOwnFile($, path)
    await withJournal($, core => core.journal.saved(path))
    return true
  } catch (error) {
    // A save that was cut off with the call it was for is no fault of the disk's.
    if (messageOf(error).endsWith('aborted')) {
      void detached(() => save($))
      return false
    }
    const folder = await historyFolder($)
    const notice = await withJournal($, core => core.journal.saveFailed(folder, messageOf(error)))
    if (notice) $.ui.log(notice)
    return false
  }
}

async function saveNow($: EngineInterface, onWritten?: () => void): Promise<void> {
  // A save would bring back a file that somebody else has cleared, and so hide that they did.
  await checkHistory($)
  let summary = await publish($)
  isFailing ||= !summary
  if (!summary) return
  const ended = [...unsaved].filter(call => !unseen.has(call) && (call.reply !== undefined || !call.isAnnounced))
  let isSaved = true
  for (const path of summary.unsaved) isSaved = (await saveFile($, path)) && isSaved
  isFailing = !isSaved
  onWritten?.()
  if (isSaved) {
    for (const call of ended) unsaved.delete(call)
  } else {
    summary = (await publish($)) ?? summary
    later($, 'retry', RETRY_MS, () => void save($))
  }
  await $.state.set({ plugin: 'command-log', key: 'handover' }, summary.handover)
  void work($)
  void detached(() => keepTitle($, false))
}

/** Writes everything that is not on disk yet. It never rejects. */
export function save($: EngineInterface): Promise<void> {
  return inTurn(() => saveNow($)).catch(() => undefined)
}

/** The same, but resolves as soon as the files are written, for a command that is waiting to run. */
export function saveAhead($: EngineInterface): Promise<void> {
  return new Promise(written => void inTurn(() => saveNow($, written)).then(written, written))
}

/** An earlier copy of the mod, finishing its calls after a reload, has saved. */
export async function adopt($: EngineInterface, handover: Handover): Promise<void> {
  if (handover.writer.startsWith(COPY)) return
  await inTurn(() => withJournal($, core => core.journal.adopt(handover)))
  await schedule($)
}
