// Sets up MCP servers for a run of the host. Each is `mcp-server.mjs` under another name.
import fs from 'node:fs'
import path from 'node:path'
import { put, type Sandbox } from './sandbox.ts'

export type Server = { command: string; args: string[] }

const logOf = (box: Sandbox): string => path.join(box.root, 'mcp.log')

export function mcpServer(box: Sandbox, startMs = 0): Server {
  put(logOf(box), '')
  const script = path.join(import.meta.dirname, 'mcp-server.mjs')
  return { command: process.execPath, args: [script, logOf(box), `${startMs}`] }
}

/** The host's arguments for servers of these names, with all their tools allowed by its own rules. */
export function withServers(box: Sandbox, names: string[], startMs = 0): string[] {
  const mcpServers = Object.fromEntries(names.map(name => [name, mcpServer(box, startMs)]))
  return ['--mcp-config', JSON.stringify({ mcpServers }), '--allowedTools', ...names.map(name => `mcp__${name}`)]
}

/** The name of each tool that a server has run. */
export function toolRuns(box: Sandbox): string[] {
  return fs.readFileSync(logOf(box), 'utf8').split('\n').filter(Boolean)
}
