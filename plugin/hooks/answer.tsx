// Shows a subcommand's answer as one block, in a row of the conversation that the model is not sent.
import type { EngineInterface, PluginRenderInput, RenderElement } from 'claude-code'

/** A command's own text would go to the model, and the log gives each line a prefix and a gap. */
export async function showAnswer($: EngineInterface, text: string): Promise<void> {
  const content = [{ type: 'text', text } as const]
  const row = await $.session
    .append({ message: { type: 'system', name: 'command-log.answer', content } })
    .catch(() => undefined)
  if (!row || row.deny !== undefined) for (const line of text.split('\n')) $.ui.log(line)
}

export function drawAnswer($: EngineInterface, e: PluginRenderInput): RenderElement {
  const { Box, Text } = $.ui.resolve(e)
  return (
    <Box flexDirection="column" marginTop={1}>
      <Text dimColor>∷ command-log</Text>
      <Box paddingLeft={2}>
        <Text>{String(e.props.text)}</Text>
      </Box>
    </Box>
  )
}
