// Carries the host's permission checks to the guard, and its answers back.
import type { EngineInterface, EventOf, PreToolUseResult, ResultOf } from 'claude-code'
import type { Asking, Check, Verdict } from '../core/interfaces/command-log-core-guard.js'
import { takeEarly } from './early.ts'
import { blindObjection } from './fallback.ts'
import { judge, judgeBlindly, withGuard } from './guard.ts'
import { argumentsOn, inputOf, isShell } from './input.ts'

export type Caller = { tool: string; tool_use_id?: string; agentId?: string }
export type CheckInput = EventOf['tool.check']
export type CheckResult = ResultOf['tool.check']
/** A question that the guard has put to the host, and how far the showing of it has got. */
type Asked = Pick<Asking, 'tool' | 'approver' | 'beneath'> & {
  agentId: string | undefined
  /** The host has a question of its own, so its dialog leaves our reason out. */
  isReasonHidden: boolean
  /** A permission request has been matched to it. */
  isTaken: boolean
  /** Another dialog of ours came first. */
  hasWaited?: boolean
  isTextShown?: boolean
  isExplained?: boolean
}
export type Judged = { command: string; isReadOnly: boolean; verdict: Verdict | undefined; asked?: Asked }

/** Stands for the id of a check that is only a query, as `doctor` makes. */
export const QUERY = ''
/** The verdict on each call in flight, so that a call is judged once, and on the last query. */
export const judged = new Map<string, Judged>()

export async function verdictOn(
  $: EngineInterface,
  e: Caller,
  input: unknown,
  isReadOnly: boolean,
): Promise<Verdict | undefined> {
  const [id, command] = [e.tool_use_id ?? QUERY, inputOf(e.tool, input)]
  const known = judged.get(id)
  const holds = isShell(e.tool) || known?.verdict !== undefined || known?.isReadOnly === isReadOnly
  if (id !== QUERY && known?.command === command && holds) return known.verdict
  const verdict = await (takeEarly(id, command) ?? judge($, e.tool, command, isReadOnly))
  judged.set(id, { command, isReadOnly, verdict })
  return verdict
}

/**
 * Where the host would have asked anyway, an app's dialog gets no reason from `tool.check`, but does get one from here. A
 * question from here rules out our own dialog, so in a terminal this hook is left out.
 */
export async function withReason($: EngineInterface, e: Caller, beneath: PreToolUseResult): Promise<PreToolUseResult> {
  if (beneath.deny !== undefined) return beneath
  // Only the check is told whether a tool reads, so one that we do not know is left to it.
  const verdict = await verdictOn($, e, beneath.updatedInput ?? (isShell(e.tool) ? e : argumentsOn(e)), true)
  if (!verdict) return beneath
  const { allow: _allow, ask: theirs, ...rest } = beneath
  const answer = await withGuard($, guard => ({ ask: guard.question(verdict, theirs) }))
  const ask = answer ? answer.ask : (theirs ?? verdict.reason)
  return ask === undefined ? beneath : { ...rest, ask }
}

function checkOf(e: CheckInput, { decision }: CheckResult): Check {
  return { beneath: decision, hasApprover: e.approver !== undefined, isQuery: e.tool_use_id === undefined }
}

export async function answerCheck(
  $: EngineInterface,
  e: CheckInput,
  beneath: CheckResult,
  verdict: Verdict,
): Promise<CheckResult> {
  const check = checkOf(e, beneath)
  const known = judged.get(e.tool_use_id ?? QUERY)
  if (known && verdict.decision === 'ask' && !check.isQuery) {
    const isReasonHidden = beneath.decision === 'ask' && !beneath.reason?.includes(verdict.reason)
    known.asked = { tool: e.tool, approver: e.approver, beneath, agentId: e.agentId, isReasonHidden, isTaken: false }
  }
  const answer = await withGuard<CheckResult>($, guard =>
    guard.isWaived(e.tool, verdict, beneath) ? { decision: 'allow' } : (guard.object(verdict, check) ?? beneath),
  )
  return answer ?? blindObjection(verdict, check) ?? beneath
}

export function answerBlindly(e: CheckInput, beneath: CheckResult): CheckResult {
  return (
    blindObjection(judgeBlindly(e.tool, inputOf(e.tool, e.input), e.isReadOnly === true), checkOf(e, beneath)) ??
    beneath
  )
}
