// What a call is about to do, as the core takes it: a shell's command, or another tool's arguments as JSON.

export const isShell = (tool: string): boolean => tool !== 'CodeHost' && !tool.startsWith('mcp__')

export function inputOf(tool: string, input: unknown): string {
  if (!isShell(tool)) return JSON.stringify(input ?? {})
  const command = (input as { command?: unknown } | undefined)?.command
  return typeof command === 'string' ? command : ''
}

/** The arguments that lie flat on an event, among its own fields. One that is named like those has been set aside. */
export function argumentsOn(e: object): object {
  const {
    tool: _,
    tool_use_id: _id,
    agentId: _agent,
    consent: _consent,
    requestMeta: _meta,
    $shadowed,
    ...rest
  } = e as Record<string, object>
  return { ...rest, ...$shadowed }
}
