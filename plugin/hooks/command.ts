// Carries out `/command-log …`. The core reads the words and writes the answers.
import type { CommandRunInput, CommandRunResult, EngineInterface } from 'claude-code'
import type { ExportFault, Question, Request } from '../core/interfaces/command-log-core-view.js'
import { showAnswer } from './answer.tsx'
import { messageOf, whyNoCore } from './core.ts'
import { historyFolder, inTurn, removeFile, updateFile } from './files.ts'
import { keep } from './grants.ts'
import { judge, withGuard } from './guard.ts'
import { hasScreen } from './headless.ts'
import { work } from './jobs.ts'
import { COPY, withJournal } from './journal.ts'
import { language } from './language.ts'
import { enter } from './lifecycle.ts'
import { closePane, frameOf, openPane } from './pane.tsx'
import { judged, QUERY } from './permission.ts'
import { save } from './saving.ts'
import { WORDS } from './words.ts'

const TEXT_COLUMNS = 120

/** The start does not wait for the core, so these words are not the catalogue's. */
export async function registerCommand($: EngineInterface): Promise<void> {
  await $.command.register({
    name: 'command-log',
    description: WORDS[language()].description,
    argumentHint:
      '[off|failed|github|stats|sessions|check CMD|allow RULE|rules|revoke RULE|export FORMAT|clear|doctor]',
    immediate: true,
  })
}

async function show($: EngineInterface, isOnScreen: boolean): Promise<string | undefined> {
  if (isOnScreen && (await openPane($))) {
    $.ui.invalidate('ui.render')
    return undefined
  }
  await work($)
  return withJournal($, core => core.view.print(frameOf(TEXT_COLUMNS, 0)))
}

async function listRules($: EngineInterface): Promise<string | undefined> {
  await work($)
  const passed = (await withJournal($, core => core.view.tallyRules())) ?? []
  return (await withGuard($, guard => guard.listRules(passed))) ?? whyNoCore()
}

async function exportTo($: EngineInterface): Promise<string | undefined> {
  const written: string[] = []
  let fault: ExportFault | undefined
  while (!fault) {
    await work($)
    const file = await withJournal($, core => core.view.nextExport())
    if (!file) break
    const { path, text } = file
    fault = await $.fs.write(path, text, { ifVersion: 0 }).then(
      ({ isSet }) => (isSet ? undefined : { path }),
      (error: unknown) => ({ path, cause: messageOf(error) }),
    )
    if (!fault) written.push(path)
  }
  return withJournal($, core => core.view.exportReport(written, fault))
}

async function clear($: EngineInterface, { text, choices }: Question): Promise<string | undefined> {
  const options = choices.map(choice => choice.label)
  const answer = await $.ui.ask(text, { options, header: 'command-log' }).catch(() => '')
  const chosen = choices[options.indexOf(answer)]?.clearing ?? 'nothing'
  const mark = await withJournal($, core => core.view.clearedPath(chosen))
  // A folder that cannot be written is reported by the deletion.
  if (mark) await updateFile($, mark, async () => `${Date.now()}\n`).catch(() => undefined)
  await inTurn(() => withJournal($, core => core.view.clear(chosen)))
  await work($)
  return withJournal($, core => core.view.cleared())
}

async function doctor($: EngineInterface): Promise<string> {
  const sample = await withGuard($, guard => guard.sample())
  if (sample === undefined) return whyNoCore()
  judged.delete(QUERY)
  const { decision, plugin } = await $.tool.check({ tool: 'Bash', input: { command: sample } })
  const probe = `.probe-${COPY}`
  const written = updateFile($, probe, async () => '').then(() => removeFile($, probe))
  const checkup = {
    historyFault: await written.then(() => undefined, messageOf),
    hostVersion: (await $.session.version()).version,
    history: await historyFolder($),
    decision,
    decidedBy: plugin,
    heard: judged.get(QUERY)?.command === sample,
  }
  return (await withGuard($, guard => guard.doctor(checkup))) ?? whyNoCore()
}

async function answer(
  $: EngineInterface,
  request: Request,
  e: CommandRunInput,
  isOnScreen: boolean,
  tell: (text: string) => void,
): Promise<string | undefined> {
  switch (request.tag) {
    case 'show':
      return show($, isOnScreen)
    case 'close':
      await closePane($)
      return isOnScreen ? undefined : request.val
    case 'check': {
      const verdict = await judge($, 'Bash', request.val)
      return (await withGuard($, guard => guard.explain(verdict))) ?? whyNoCore()
    }
    case 'allow':
      return void (await keep($, guard => guard.allow(request.val, e.origin.kind), tell))
    case 'rules':
      return listRules($)
    case 'revoke':
      return void (await keep($, (guard, option) => guard.revoke(request.val, option), tell))
    case 'save':
      return exportTo($)
    case 'clear':
      return clear($, request.val)
    case 'doctor':
      return doctor($)
    case 'usage':
      return request.val
  }
}

export async function runCommand($: EngineInterface, e: CommandRunInput): Promise<CommandRunResult> {
  const isOnScreen = await hasScreen($)
  await enter($)
  await save($)
  const request = await withJournal($, core => core.view.parse(e.args, Date.now()))
  const told: string[] = []
  const shown: Promise<void>[] = []
  const tell = (text: string): void => {
    if (isOnScreen) shown.push(showAnswer($, text))
    else told.push(text)
  }
  const text = request ? await answer($, request, e, isOnScreen, tell) : whyNoCore()
  if (text !== undefined) tell(text)
  await Promise.all(shown)
  return told.length > 0 ? { text: told.join('\n') } : {}
}
