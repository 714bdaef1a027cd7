// Looks at the host's own files for the core, which searches them for the output of the command that is open.
import type { EngineInterface } from 'claude-code'
import type { Look, Seen } from '../core/interfaces/command-log-core-journal.js'
import { detached } from './detached.ts'
import { settingsFolder } from './files.ts'
import { withJournal } from './journal.ts'

const NOTHING: Seen = { tag: 'nothing' }

let isLooking = false

/** A range is read only of a regular file: the host refuses a pipe or a device, and takes nothing from it. */
async function see($: EngineInterface, look: Look): Promise<Seen> {
  if (look.tag === 'names') return { tag: 'texts', val: (await $.fs.list(look.val)).map(entry => entry.name) }
  if (look.tag === 'size') {
    const { kind, size } = await $.fs.stat(look.val)
    return kind === 'file' ? { tag: 'size', val: size } : NOTHING
  }
  const { path, offset, length, needles } = look.val
  const hasAll = (text: string): boolean => needles.every(needle => text.includes(needle))
  const text = length > 0 ? await $.fs.read(path, { offset, length }) : ''
  return { tag: 'texts', val: hasAll(text) ? text.split('\n').filter(hasAll) : [] }
}

async function lookOn($: EngineInterface): Promise<void> {
  const folder = await settingsFolder($)
  for (;;) {
    const look = await withJournal($, core => core.view.nextLook(folder, Date.now()))
    if (!look) return
    const seen = await see($, look).catch(() => NOTHING)
    await withJournal($, core => core.view.saw(look, seen))
  }
}

/** It takes no turn with the saves, so that a long transcript holds up no command. It never rejects. */
export async function fetchOutput($: EngineInterface): Promise<void> {
  if (isLooking) return
  isLooking = true
  await detached(() => lookOn($)).catch(() => undefined)
  isLooking = false
  $.ui.invalidate('ui.render')
}
