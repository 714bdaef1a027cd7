// Changes a history file while someone else may: its writer, or whoever forgets a record in it. The steps and their
// order are explained in src/journal/forgotten.rs.
import type { EngineInterface } from 'claude-code'
import type { KeptFile } from '../core/interfaces/command-log-core-journal.js'
import type { Forgetting } from '../core/interfaces/command-log-core-view.js'
import { messageOf } from './core.ts'
import { historyFolder, readFile, removeFile, updateFile } from './files.ts'
import { withJournal } from './journal.ts'
import { language } from './language.ts'
import { WORDS } from './words.ts'

const POLL_MS = 10
const ATTEMPTS = 20

async function keptFile($: EngineInterface, path: string): Promise<KeptFile | undefined> {
  return withJournal($, core => core.journal.keptFileAt(path))
}

/** Waits while another is forgetting in the file. The sign of one that has died is removed. */
async function awaitTurn($: EngineInterface, { busy, busyMs }: KeptFile): Promise<void> {
  for (;;) {
    const found = await $.fs.stat(`${await historyFolder($)}/${busy}`).catch(() => undefined)
    if (!found) return
    if (Math.abs(Date.now() - found.mtimeMs) > busyMs) return removeFile($, busy)
    await $.clock.sleep(POLL_MS)
  }
}

/** Saves what the core has for one of its own files, and nothing that has been forgotten. */
export async function saveOwnFile($: EngineInterface, path: string): Promise<void> {
  const file = await keptFile($, path)
  if (!file) throw new Error(WORDS[language()].coreFailed)
  let heard = ''
  const isUnchanged = async (): Promise<boolean> => {
    const [earlier, marks] = [heard, await readFile($, file.marks).catch(() => '')]
    if (marks === '') return true
    await awaitTurn($, file)
    await withJournal($, core => core.journal.hearMarks(marks))
    heard = marks
    return marks === earlier
  }
  const merge = (text: string): Promise<string | undefined> => withJournal($, core => core.journal.merge(path, text))
  for (let attempt = 1; ; attempt++) {
    try {
      if (await updateFile($, path, merge, isUnchanged)) return
    } catch (error) {
      // A forgetter has removed the draft, or a clear the day's folder.
      if (attempt >= ATTEMPTS || !messageOf(error).endsWith('ENOENT')) throw error
    }
  }
}

async function takeOut($: EngineInterface, file: KeptFile, id: string): Promise<void> {
  const folder = await historyFolder($)
  do await awaitTurn($, file)
  while (!(await $.fs.write(`${folder}/${file.busy}`, '', { ifVersion: 0 })).isSet)
  try {
    await updateFile($, file.marks, marks => withJournal($, core => core.journal.withMark(marks, id)))
    await Promise.all([file.writersDraft, file.draft].map(path => removeFile($, path)))
    const text = await readFile($, file.path)
    const kept = await withJournal($, core => core.journal.without(text, id))
    if (kept === undefined) throw new Error(await withJournal($, core => core.journal.whyKept()))
    await $.fs.write(`${folder}/${file.draft}`, kept)
    await $.fs.rename(`${folder}/${file.draft}`, `${folder}/${file.path}`)
    if (kept === '' && !file.mustStay) await removeFile($, file.path)
    await Promise.all(file.derived.map(path => removeFile($, path)))
  } finally {
    await removeFile($, file.busy)
  }
}

async function takeOutOfDay($: EngineInterface, { id, day, prefix }: Forgetting): Promise<void> {
  const entries = await $.fs.list(`${await historyFolder($)}/${day}`)
  for (const { name } of entries.filter(entry => entry.kind === 'file' && entry.name.startsWith(prefix))) {
    const [file, text] = await Promise.all([keptFile($, `${day}/${name}`), readFile($, `${day}/${name}`)])
    if (file && text.includes(JSON.stringify(id))) await takeOut($, file, id)
  }
}

/** Deletes a record that is on disk, and answers with what to tell the person. */
export async function forget($: EngineInterface, chosen: Forgetting): Promise<string | undefined> {
  const fault = await takeOutOfDay($, chosen).then(() => undefined, messageOf)
  return withJournal($, core => core.view.forgot(chosen.id, fault))
}
