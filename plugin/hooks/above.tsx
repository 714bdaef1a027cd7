// Shows text above a dialog, as rows of the conversation that the model is not sent. Nothing else there has room for all of it.
import type { EngineInterface, PluginRenderInput, RenderElement, RenderInput } from 'claude-code'
import type { Preview } from '../core/interfaces/command-log-core-guard.js'
import { judged } from './permission.ts'

/** Answers with whether every row was taken. */
export async function showAbove($: EngineInterface, previews: Preview[]): Promise<boolean> {
  for (const data of previews) {
    const content = [{ type: 'text', text: data.heading } as const]
    const row = await $.session.append({
      message: { type: 'system', name: 'command-log.preview', content, data: { ...data } },
    })
    if (row.deny !== undefined) return false
  }
  return true
}

/** As plain text, since Markdown would hide a comment or a link's address, and in a frame that it cannot get out of. */
export function drawPreview($: EngineInterface, e: PluginRenderInput): RenderElement {
  const { Box, Text } = $.ui.resolve(e)
  const { heading, title, body } = e.props.data as Preview
  return (
    <Box flexDirection="column" marginTop={1}>
      <Text color="warning">{heading}</Text>
      {title + body !== '' && (
        <Box flexDirection="column" borderStyle="round" borderDimColor paddingX={1}>
          {title !== '' && <Text bold>{title}</Text>}
          {title !== '' && body !== '' && <Text> </Text>}
          {body !== '' && <Text>{body}</Text>}
        </Box>
      )}
    </Box>
  )
}

/** The host's own dialog is up for a call that the guard asked about. It shows no text, and at times not our reason. */
export function explainHostDialog($: EngineInterface, e: RenderInput<'Ask'>): void {
  const { verdict, asked } = judged.get(e.props.tool_use_id) ?? {}
  if (!verdict || !asked || asked.isExplained) return
  asked.isExplained = true
  const previews = asked.isTextShown ? [] : verdict.previews
  const reason =
    asked.isReasonHidden || !e.props.reason?.includes(verdict.reason)
      ? [{ heading: verdict.reason, title: '', body: '' }]
      : []
  // A render hook may not start work of its own.
  $.clock.after(0, () => void showAbove($, [...previews, ...reason]).catch(() => $.ui.log(verdict.reason)))
}
