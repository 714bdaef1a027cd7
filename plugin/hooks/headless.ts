// With no screen, only the model's words reach whoever started the run. So the model is told if the log is lost.
import type { EngineInterface, ToolCallResult } from 'claude-code'
import { isUntold, whyNoCore } from './core.ts'
import { detached } from './detached.ts'
import { withJournal } from './journal.ts'
import { isSavingFailing, save } from './saving.ts'

let firstSave: Promise<void> | undefined

export async function hasScreen($: EngineInterface): Promise<boolean> {
  return (await $.session.surfaces()).length > 0
}

async function saveIfHeadless($: EngineInterface): Promise<void> {
  if (!(await hasScreen($))) await save($)
}

/** The first call may be the only one, so it is saved while it runs, in time for its result to tell of a fault. */
export function saveFirstCall($: EngineInterface): void {
  firstSave ??= detached(() => saveIfHeadless($)).catch(() => undefined)
}

async function noticeForModel($: EngineInterface, isSubagent: boolean): Promise<string | undefined> {
  const answer = await withJournal($, core => ({ notice: core.journal.noticeForModel(isSubagent) }))
  return answer || !isUntold('no core') ? answer?.notice : `command-log: ${whyNoCore('english')}`
}

/** The result as it was, followed by a note for the model if one is due. */
export async function withNotice(
  $: EngineInterface,
  result: ToolCallResult,
  isSubagent: boolean,
): Promise<ToolCallResult> {
  await firstSave
  if (!isSavingFailing() || result.deny !== undefined || (await hasScreen($))) return result
  const notice = await noticeForModel($, isSubagent)
  return notice === undefined ? result : { ...result, context: [...(result.context ?? []), notice] }
}
