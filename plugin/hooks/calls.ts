// Gathers what the host says of each call. The core makes records of these facts.
import type { EngineInterface, ToolCallInput, ToolCallResult } from 'claude-code'
import type { Verdict } from '../core/interfaces/command-log-core-guard.js'
import type { Call, Reply } from '../core/interfaces/command-log-core-journal.js'
import { saveFirstCall, withNotice } from './headless.ts'
import { enter } from './lifecycle.ts'
import { type Check, type Checked, commandOf, forgetVerdict } from './permission.ts'
import { changed, save } from './saving.ts'

type Caller = { tool: string; tool_use_id?: string; agentId?: string }
type Details = {
  backgroundTaskId?: string
  taskId?: string
  timeoutMs?: number
  exitMeaning?: string
  interrupted?: boolean
}

/** The host gives the end of a session 1.5 s in all. */
const LAST_ANSWERS_MS = 500

const inFlight = new Map<string, Call>()
let onAllAnswered: (() => void) | undefined

async function newCall($: EngineInterface, e: Caller, input: unknown, plugin: string): Promise<Call> {
  const started = Date.now()
  const session = await enter($).catch(() => '')
  const call: Call = {
    id: e.tool_use_id ?? crypto.randomUUID(),
    tool: e.tool,
    command: commandOf(input),
    description: String((input as { description?: unknown }).description ?? ''),
    folder: '',
    session,
    agent: e.agentId,
    plugin: plugin === 'engine' ? undefined : plugin,
    isInline: false,
    started,
  }
  // The call does not wait for this. It is answered long before the record is made.
  const setFolder = (folder: string): void => {
    call.folder = folder
  }
  $.session.cwd().then(setFolder, () => undefined)
  return call
}

function replyOf(call: Call, result: ToolCallResult, isAborted: boolean): Reply {
  const details: Details = typeof result.result === 'object' ? (result.result ?? {}) : {}
  const isError = result.isError === true || result.deny !== undefined || details.interrupted === true
  return {
    isError,
    isAborted: isAborted || details.interrupted === true,
    // Output matters only for a failure's last lines and a write's link.
    text: isError || call.guarded ? (result.deny ?? result.text ?? '') : '',
    task: details.backgroundTaskId ?? details.taskId,
    timeoutMs: details.timeoutMs,
    exitMeaning: details.exitMeaning,
  }
}

/** Watches a whole call, from before its permission check to its answer. */
export async function watchCall(
  $: EngineInterface,
  e: ToolCallInput & Caller,
  origin: string,
  signal: AbortSignal,
  proceed: () => Promise<ToolCallResult>,
): Promise<ToolCallResult> {
  const call = await newCall($, e, e, origin)
  inFlight.set(call.id, call)
  void changed($, call)
  saveFirstCall($)
  let result: ToolCallResult = { deny: '' }
  try {
    result = await proceed()
  } finally {
    call.ended ??= Date.now()
    call.reply = replyOf(call, result, signal.aborted)
    inFlight.delete(call.id)
    forgetVerdict(call.id)
    const scheduled = changed($, call)
    if (inFlight.size === 0) onAllAnswered?.()
    await scheduled
  }
  // The model does not read the result of another mod's call.
  return call.plugin === undefined ? withNotice($, result, call.agent !== undefined) : result
}

/** On a signal the host kills the running commands, and their answers may come just after the session's end. */
export async function awaitLastAnswers($: EngineInterface): Promise<void> {
  if (inFlight.size === 0) return
  const answered = new Promise<void>(resolve => {
    onAllAnswered = resolve
  })
  await Promise.all([save($), Promise.race([answered, $.clock.sleep(LAST_ANSWERS_MS).catch(() => undefined)])])
}

/** Watches the command itself run. A GitHub write is on disk before it does. */
export async function watchRun(
  $: EngineInterface,
  e: Caller,
  proceed: () => Promise<ToolCallResult>,
): Promise<ToolCallResult> {
  const call = inFlight.get(e.tool_use_id ?? '')
  if (!call) return proceed()
  call.command = commandOf(e)
  call.ran = Date.now()
  void changed($, call)
  if (call.guarded) {
    await save($)
    call.ran = Date.now()
  }
  const result = await proceed()
  call.ended = Date.now()
  return result
}

/** Notes a permission check. A skill's inline shell raises nothing else, so that is its whole record. */
export async function noteCheck(
  $: EngineInterface,
  e: Check,
  origin: string,
  checked: Checked,
  verdict: Verdict | undefined,
): Promise<void> {
  const id = e.tool_use_id ?? ''
  const known = inFlight.get(id)
  if (!known) forgetVerdict(id)
  // Its id is the skill call's, with a suffix after a colon.
  const call = known ?? (id.includes(':') ? await newCall($, e, e.input, origin) : undefined)
  if (!call) return
  call.command = commandOf(e.input)
  call.guarded = verdict && { decision: verdict.decision, writes: verdict.writes }
  call.asked = checked.decision === 'ask' && e.approver !== undefined ? Date.now() : undefined
  if (known) return void changed($, call)
  call.isInline = true
  if (checked.decision === 'allow') call.ran = call.started
  else call.reply = { isError: true, isAborted: false, text: '' }
  await changed($, call)
  if (call.guarded) await save($)
}
