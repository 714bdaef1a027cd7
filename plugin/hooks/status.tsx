// The status line. `$.ui.status` always draws a warning sign, so the terminal gets a row of its own.
import type { EngineInterface, RenderElement, RenderInput } from 'claude-code'

let status: string | undefined
let isTerminal = false
let hasSurface = false

export function setSurface(surface: string | null): void {
  isTerminal = surface === 'terminal'
  hasSurface = surface !== null
}

export const hasStatusLine = (): boolean => hasSurface

/** Shows the count, and draws the pane again. */
export function showStatus($: EngineInterface, text: string | undefined): void {
  if (!isTerminal && text !== status) $.ui.status(text)
  status = text
  $.ui.invalidate('ui.render')
}

/** The person's own status line, with the count under it. */
export function drawStatus($: EngineInterface, e: RenderInput<'StatusLine'>, theirs: RenderElement): RenderElement {
  if (status === undefined) return theirs
  const { Box, Text } = $.ui.resolve(e)
  return (
    <Box flexDirection="column">
      {theirs}
      <Text dimColor wrap="truncate-end">
        {status}
      </Text>
    </Box>
  )
}
