// Copies down what the host says of each call. It goes to the core with the next batch, off the call's path.
import type { EngineInterface, ToolCallResult } from 'claude-code'
import type { Choice, Verdict } from '../core/interfaces/command-log-core-guard.js'
import type { Call } from '../core/interfaces/command-log-core-journal.js'
import { judgeEarly } from './early.ts'
import { noteEdit, noteRun } from './guard.ts'
import { saveFirstCall, withNotice } from './headless.ts'
import { inputOf, isShell } from './input.ts'
import { tellOfEnded } from './journal.ts'
import { enter } from './lifecycle.ts'
import { type Caller, type CheckInput, type CheckResult, judged } from './permission.ts'
import { copyOf } from './result.ts'
import { changed, save, saveAhead } from './saving.ts'
import { awaitResult, unwatchedCall } from './unwatched.ts'

type Proceed = () => Promise<ToolCallResult>

/** The host gives the end of a session 1.5 s in all. */
const LAST_ANSWERS_MS = 500
const POLL_MS = 10
const TURNS_TO_SEND = 12

const inFlight = new Map<string, Call>()

async function newCall($: EngineInterface, e: Caller, input: unknown, origin: string): Promise<Call> {
  const [started, session] = [Date.now(), await enter($).catch(() => '')]
  const { tool, tool_use_id: id = crypto.randomUUID(), agentId: agent } = e
  // Another tool's arguments are taken at its check, where they stand apart from the event's own fields.
  const texts = isShell(tool)
    ? { command: inputOf(tool, input), description: (input as { description?: unknown }).description?.toString() }
    : { command: '' }
  return { id, tool, ...texts, folder: '', session, agent, origin, isAnnounced: false, started }
}

/** The call does not wait for this. It is answered long before the record is made. */
function locate($: EngineInterface, call: Call): void {
  $.session.cwd().then(
    folder => Object.assign(call, { folder }),
    () => undefined,
  )
}

/** What can be done while the host takes a call on to its permission check. */
async function useTheWait($: EngineInterface, call: Call): Promise<void> {
  // `next` has told the host once the promises that are already settled have run.
  for (let turn = 0; turn < TURNS_TO_SEND; turn++) await undefined
  locate($, call)
  if (isShell(call.tool)) judgeEarly($, call.id, call.tool, call.command)
  await tellOfEnded($)
}

/** Watches a whole call, from before its permission check to its answer. */
export async function watchCall(
  $: EngineInterface,
  e: Caller,
  origin: string,
  signal: AbortSignal,
  proceed: Proceed,
): Promise<ToolCallResult> {
  const call = await newCall($, e, e, origin)
  call.isAnnounced = true
  inFlight.set(call.id, call)
  void changed($, call)
  saveFirstCall($)
  let result: ToolCallResult = { deny: '' }
  try {
    const answer = proceed()
    void useTheWait($, call)
    result = await answer
  } finally {
    call.ended ??= Date.now()
    call.reply = copyOf(result, signal.aborted, call)
    inFlight.delete(call.id)
    judged.delete(call.id)
    await changed($, call)
  }
  // The model does not read the result of another mod's call.
  return origin === 'engine' ? withNotice($, result, call.agent !== undefined) : result
}

/** Notes a permission check. Nothing else is heard of a skill's inline shell or an MCP tool, so their writes are saved here. */
export async function noteCheck(
  $: EngineInterface,
  e: CheckInput,
  origin: string,
  { decision }: CheckResult,
  verdict?: Verdict,
): Promise<void> {
  // A check with no id is a query, unless a settings hook is calling a server.
  if (e.tool_use_id === undefined && !origin.startsWith('hook:')) return
  const known = inFlight.get(e.tool_use_id ?? '')
  if (!(known || verdict || isShell(e.tool))) return void judged.delete(e.tool_use_id ?? '')
  const call = known ?? (await newCall($, e, e.input, origin))
  if (!known) locate($, call)
  call.command = inputOf(e.tool, e.input) || call.command
  call.guarded = verdict
  call.checked = { permission: decision, hasApprover: e.approver !== undefined, at: Date.now() }
  if (call.isAnnounced) return void changed($, call)
  if (verdict && !isShell(e.tool)) awaitResult($, call)
  else judged.delete(call.id)
  await changed($, call)
  if (verdict) await save($)
}

/** Notes the answer to our dialog, or the verdict of a rule that made it needless. */
export function noteChoice($: EngineInterface, id: string, choice: Choice | undefined, verdict?: Verdict): void {
  const call = inFlight.get(id) ?? unwatchedCall(id)
  if (call) void changed($, Object.assign(call, { choice, guarded: verdict ?? call.guarded }))
}

/** Watches the command itself run. A GitHub write is on disk before it does. */
export async function watchRun($: EngineInterface, e: Caller, proceed: Proceed): Promise<ToolCallResult> {
  const call = inFlight.get(e.tool_use_id ?? '')
  if (!call) return proceed()
  if (isShell(e.tool)) call.command = inputOf(e.tool, e) || call.command
  call.ran = Date.now()
  void changed($, call)
  if (call.guarded) {
    await saveAhead($)
    call.ran = Date.now()
  }
  const result = await proceed()
  call.ended = Date.now()
  if (!result.isReadOnly) noteEdit(call.command)
  if (isShell(e.tool)) noteRun($, call.ran)
  return result
}

/** On a signal the host kills the running commands, and their answers may come just after the session's end. */
export async function awaitLastAnswers($: EngineInterface): Promise<void> {
  if (inFlight.size === 0) return
  const deadline = Date.now() + LAST_ANSWERS_MS
  await save($)
  while (inFlight.size > 0 && Date.now() < deadline) await $.clock.sleep(POLL_MS)
}
