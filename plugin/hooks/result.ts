// Copies the fields of a call's result that the core reads.
import type { Call, ToolResult } from '../core/interfaces/command-log-core-journal.js'

type Result = { isError?: boolean; deny?: string; text?: string; result?: unknown }

export function copyOf(
  { isError, deny, text, result }: Result,
  isAborted: boolean | undefined,
  call: Call,
): ToolResult {
  const {
    interrupted,
    backgroundTaskId,
    taskId,
    timeoutMs,
    exitMeaning,
    returnCodeInterpretation,
    isDone,
  }: ToolResult = result ?? {}
  const details = { interrupted, backgroundTaskId, taskId, timeoutMs, exitMeaning, returnCodeInterpretation, isDone }
  // Output is costly to copy, and the core reads it only for a failure or a write.
  return { isError, deny, text: isError || call.guarded ? text : undefined, isAborted, ...details }
}
