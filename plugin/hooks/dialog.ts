// Puts the core's dialog to the person in place of the host's, and carries out what they choose.
import type { EngineInterface, EventOf, PermissionRequestDecision, ResultOf } from 'claude-code'
import type { Dialog, Resolution } from '../core/interfaces/command-log-core-guard.js'
import { showAbove } from './above.tsx'
import { noteChoice } from './calls.ts'
import { allowOption, keep } from './grants.ts'
import { judge, withGuard } from './guard.ts'
import { inputOf } from './input.ts'
import { type Judged, judged } from './permission.ts'
import { askPerson } from './person.tsx'

type Request = EventOf['classic.PermissionRequest']
type Answer = ResultOf['classic.PermissionRequest']

/** Resolves once no dialog of ours is open or waiting, so that the text above each is its own. */
let lastDialog: Promise<unknown> = Promise.resolve()
let waiting = 0

/** The event has no id, so its call is found by what it does. */
function askedAbout(e: Request): [string, Judged] | undefined {
  const command = inputOf(e.tool_name, e.tool_input)
  return [...judged].find(
    ([, { asked, ...one }]) =>
      asked?.isTaken === false && asked.tool === e.tool_name && asked.agentId === e.agent_id && one.command === command,
  )
}

/** Whether a rule that was remembered while this call waited its turn now lets it through, the host's rules included. */
async function isAllowedNow($: EngineInterface, e: Request, call: Judged): Promise<boolean> {
  if ((await judge($, e.tool_name, call.command))?.decision !== 'pass') return false
  return (await $.tool.check({ tool: e.tool_name, input: e.tool_input })).decision === 'allow'
}

async function decisionOf($: EngineInterface, dialog: Dialog, chosen: Resolution): Promise<PermissionRequestDecision> {
  const { choice, message, endsTurn } = chosen
  if (choice === 'no') return { behavior: 'deny', message, ...(endsTurn && { interrupt: true }) }
  if (choice === 'yes') return { behavior: 'allow' }
  const isSaved = await keep(
    $,
    (guard, option) => guard.remember(dialog, choice, option),
    text => $.ui.log(text),
  )
  if (!isSaved) chosen.choice = 'conversation'
  const added = { type: 'addRules', rules: dialog.hostRules, behavior: 'allow', destination: 'session' } as const
  return { behavior: 'allow', updatedPermissions: dialog.hostRules.length > 0 ? [added] : [] }
}

async function decide($: EngineInterface, e: Request, id: string, call: Judged): Promise<Answer['decision']> {
  const { verdict, asked, command: input } = call
  if (!verdict || !asked) return undefined
  const asking = {
    ...asked,
    input,
    mode: e.permission_mode,
    agent: e.agent_id && e.agent_type,
    isUnsandboxed: (e.tool_input as { dangerouslyDisableSandbox?: unknown }).dangerouslyDisableSandbox === true,
    isOptionLocked: (await allowOption($)) === undefined,
  }
  const dialog = await withGuard($, guard => guard.newDialog(verdict, asking))
  if (!dialog) return undefined
  if (asked.hasWaited && (await isAllowedNow($, e, call))) {
    noteChoice($, id, undefined, await judge($, e.tool_name, input))
    return { behavior: 'allow' }
  }
  // Nobody is asked to approve text that could not be shown.
  if (!(await showAbove($, dialog.above))) return undefined
  asked.isTextShown = true
  const heard = await askPerson($, dialog, verdict.warning)
  const chosen = await withGuard($, guard => guard.resolve(dialog, heard))
  if (!chosen) return undefined
  const decision = await decisionOf($, dialog, chosen)
  noteChoice($, id, chosen.choice)
  return decision
}

/** Another hook's deny stands. Its allow does not, because only the person can approve what the guard asks about. */
export async function answerRequest($: EngineInterface, e: Request, beneath: () => Promise<Answer>): Promise<Answer> {
  const [id, call] = askedAbout(e) ?? []
  if (id === undefined || !call?.asked) return beneath()
  call.asked.isTaken = true
  const { decision: theirs, ...rest } = await beneath()
  if (theirs?.behavior === 'deny') return { ...rest, decision: theirs }
  call.asked.hasWaited = waiting++ > 0
  const decided = lastDialog.then(() => decide($, e, id, call)).catch(() => undefined)
  lastDialog = decided
  const decision = await decided
  waiting--
  return decision ? { ...rest, decision } : rest
}
