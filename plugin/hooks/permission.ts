// Carries the host's permission checks to the guard, and its answers back.
import type { EngineInterface, EventOf, PreToolUseResult, ResultOf } from 'claude-code'
import type { Check, Verdict } from '../core/interfaces/command-log-core-guard.js'
import { blindObjection } from './fallback.ts'
import { judge, judgeBlindly, withGuard } from './guard.ts'

export type Caller = { tool: string; tool_use_id?: string; agentId?: string }
export type CheckInput = EventOf['tool.check']
export type CheckResult = ResultOf['tool.check']

/** Stands for the id of a check that is only a query, as `doctor` makes. */
export const QUERY = ''
/** The verdict on each call in flight, so that a call is judged once, and on the last query. */
export const judged = new Map<string, { command: string; verdict: Verdict | undefined }>()

export function commandOf(input: unknown): string {
  const command = (input as { command?: unknown } | undefined)?.command
  return typeof command === 'string' ? command : ''
}

export async function verdictOn($: EngineInterface, e: Caller, input: unknown): Promise<Verdict | undefined> {
  const [id, command] = [e.tool_use_id ?? QUERY, commandOf(input)]
  const known = judged.get(id)
  if (id !== QUERY && known?.command === command) return known.verdict
  const verdict = await judge($, e.tool, command)
  judged.set(id, { command, verdict })
  return verdict
}

/**
 * Where the host would have asked anyway, its dialog shows no reason from `tool.check`, but does show one from
 * here. Nothing else rests on this hook, which an organization can turn off.
 */
export async function withReason($: EngineInterface, e: Caller, beneath: PreToolUseResult): Promise<PreToolUseResult> {
  if (beneath.deny !== undefined) return beneath
  const verdict = await verdictOn($, e, beneath.updatedInput ?? e)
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
  const answer = await withGuard($, guard => guard.object(verdict, check) ?? beneath)
  return answer ?? blindObjection(verdict, check) ?? beneath
}

export function answerBlindly(e: CheckInput, beneath: CheckResult): CheckResult {
  return blindObjection(judgeBlindly(commandOf(e.input)), checkOf(e, beneath)) ?? beneath
}
