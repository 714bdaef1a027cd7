// A stdio MCP server that stands in for GitHub's. It notes each call in the file that its first argument names.
// The second is how long it takes to start, in milliseconds. A file named like the first, with `.ready`, shows that it has.
import fs from 'node:fs'
import readline from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'

const [log = '', startMs = '0'] = process.argv.slice(2)
const READS = ['get_me', 'peek_at_widget']
const WRITES = ['add_issue_comment', 'create_pull_request', 'merge_pull_request', 'create_gist', 'polish_widget']
/** A call about this number fails. */
const MISSING = 404
/** A call about this number is never answered. */
const STUCK = 408

const tools = [...READS, ...WRITES].map(name => ({
  name,
  description: name,
  inputSchema: { type: 'object', additionalProperties: true },
  annotations: { readOnlyHint: READS.includes(name) },
}))

/** @param {{ name: string, arguments: Record<string, unknown> }} call */
function run({ name, arguments: input }) {
  fs.appendFileSync(log, `${name}\n`)
  if (Object.values(input).includes(STUCK)) return undefined
  const isError = Object.values(input).includes(MISSING)
  const made = name === 'create_pull_request' ? { id: '1', url: 'https://github.com/acme/app/pull/42' } : {}
  return { isError, content: [{ type: 'text', text: isError ? '404 Not Found' : JSON.stringify(made) }] }
}

await sleep(Number(startMs))
for await (const line of readline.createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined) continue
  const serverInfo = { name: 'stand-in', version: '1' }
  /** @type {object | undefined} */
  let result = {}
  if (method === 'initialize')
    result = { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }
  if (method === 'tools/list') {
    result = { tools }
    fs.writeFileSync(`${log}.ready`, '')
  }
  if (method === 'tools/call') result = run(params)
  if (result) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }))
}
