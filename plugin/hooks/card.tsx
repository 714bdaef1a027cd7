// The card above a permission prompt, which previews the text about to be posted.
import type { EngineInterface, RenderElement, RenderInput } from 'claude-code'
import { judged } from './permission.ts'

export function drawCard($: EngineInterface, e: RenderInput<'Ask'>, prompt: RenderElement): RenderElement {
  const { verdict, isReasonHidden } = judged.get(e.props.tool_use_id) ?? {}
  if (verdict?.decision !== 'ask') return prompt
  const isReasonShown = !isReasonHidden && e.props.reason?.includes(verdict.reason) === true
  if (isReasonShown && verdict.previews.length === 0) return prompt
  const { Box, Text } = $.ui.resolve(e)
  return (
    <Box flexDirection="column">
      {!isReasonShown && <Text color="warning">{verdict.reason}</Text>}
      {verdict.previews.map(({ title, body }) => (
        <Box flexDirection="column" borderStyle="round" borderDimColor paddingX={1}>
          {title !== '' && (
            <Text bold wrap="truncate-end">
              {title}
            </Text>
          )}
          {body !== '' && <Text wrap="truncate-end">{body}</Text>}
        </Box>
      ))}
      {prompt}
    </Box>
  )
}
