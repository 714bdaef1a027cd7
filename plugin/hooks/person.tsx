// Asks a question, and gathers the evidence of who answered it. `$.ui.ask` gives the same string for a person, a mod and a
// settings hook.
import type { EngineInterface, EventOf, RenderElement, RenderInput, ResultOf, TraceEntry } from 'claude-code'
import type { Dialog, Heard } from '../core/interfaces/command-log-core-guard.js'

type Questions = { questions?: { question?: string }[]; answers?: Record<string, string>; afkTimeoutMs?: number }

/** The question that is open. */
let open: { question: string; warning: string | undefined; heard: Heard } | undefined

const ours = (input: unknown): typeof open =>
  (input as Questions | undefined)?.questions?.[0]?.question === open?.question ? open : undefined

export async function askPerson($: EngineInterface, dialog: Dialog, warning: string | undefined): Promise<Heard> {
  const { question, header, buttons } = dialog
  const heard: Heard = { isDrawn: false, isAnsweredByHook: false }
  open = { question, warning, heard }
  // It rejects when it is dismissed, and where it cannot be put.
  heard.answer = await $.ui.ask(question, { header, options: buttons.map(({ label }) => label) }).catch(() => undefined)
  open = undefined
  return heard
}

/** The engine's own entry in the trace has the answer as it was before any mod changed it. */
export function noteAnswer(e: unknown, trace: readonly TraceEntry<'tool.call'>[]): void {
  const [asked, entry] = [ours(e), trace.find(({ plugin }) => plugin === 'engine')]
  const result = entry?.returned?.result as Questions | undefined
  if (asked && result?.afkTimeoutMs === undefined) asked.heard.engineAnswer = result?.answers?.[asked.question]
}

/** A slow settings hook can answer a question after it has been drawn. */
export async function noteHooks(
  e: EventOf['classic.PermissionRequest'],
  beneath: () => Promise<ResultOf['classic.PermissionRequest']>,
): Promise<ResultOf['classic.PermissionRequest']> {
  const asked = ours(e.tool_input)
  const answer = await beneath()
  const isAnswer = answer.decision?.behavior === 'deny' || answer.decision?.updatedInput?.answers !== undefined
  if (asked && isAnswer) asked.heard.isAnsweredByHook = true
  return answer
}

export function drawQuestion(
  $: EngineInterface,
  e: RenderInput<'AskUserQuestion'>,
  dialog: RenderElement,
): RenderElement {
  const asked = ours(e.props)
  if (asked) asked.heard.isDrawn = true
  if (asked?.warning === undefined) return dialog
  const { Box, Text } = $.ui.resolve(e)
  return (
    <Box flexDirection="column">
      <Text color="error" bold inverse>
        {` ${asked.warning} `}
      </Text>
      {dialog}
    </Box>
  )
}
