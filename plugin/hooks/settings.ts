// Keeps the mod in the language of the host's settings. Nothing here is on a call's path.
import type { EngineInterface } from 'claude-code'
import { registerCommand } from './command.ts'
import { resetGuard } from './guard.ts'
import { withJournal } from './journal.ts'
import { firstLanguage, language, readLanguage } from './language.ts'
import { save } from './saving.ts'

/** The command was registered at once, in English, so that the start waits for nothing more. */
export async function takeUpLanguage($: EngineInterface): Promise<void> {
  if ((await firstLanguage($)) !== 'english') await registerCommand($)
}

/** The settings have changed, and the language may have. */
export async function followLanguage($: EngineInterface): Promise<void> {
  const before = language()
  if ((await readLanguage($)) === before) return
  resetGuard()
  await withJournal($, core => core.guard.setLanguage(language()))
  await registerCommand($)
  // This draws the status line and the pane again.
  await save($)
}
