// A Messages API on loopback that plays a script in place of a model.
import http from 'node:http'
import type { AddressInfo } from 'node:net'

/** A Bash command, or any tool's call. */
export type Call = string | { tool: string; input: object }
/** One reply of the model: a call, or several made at once. */
export type Step = Call | Call[]
/** For each prompt, the replies it gets in turn. A subagent's prompt is a key like any other. */
export type Script = Record<string, Step[]>
export type Told = { text: string; isError: boolean }
export type Model = {
  port: number
  /** What the model was told of each call, in the order the calls were made. */
  told: Told[]
  /** The body of every request. */
  requests: string[]
  close: () => void
}

type Block = { type: string; text?: string; tool_use_id?: string; content?: string | Block[]; is_error?: boolean }
type Request = {
  stream?: boolean
  model: string
  tools?: unknown[]
  messages: { role: string; content: string | Block[] }[]
}

const blocksOf = (content: string | Block[] = []): Block[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content

function reply(response: http.ServerResponse, model: string, calls: { id: string; call: Call }[]): void {
  const send = (type: string, rest: object = {}): boolean =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`)
  const block = (index: number, start: object, delta: object): void => {
    send('content_block_start', { index, content_block: start })
    send('content_block_delta', { index, delta })
    send('content_block_stop', { index })
  }
  const usage = { input_tokens: 1, output_tokens: 1 }
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  const id = `msg_${crypto.randomUUID()}`
  send('message_start', { message: { id, type: 'message', role: 'assistant', model, content: [], usage } })
  for (const [index, { id, call }] of calls.entries()) {
    const { tool, input } = typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call
    const json = { type: 'input_json_delta', partial_json: JSON.stringify(input) }
    block(index, { type: 'tool_use', id, name: tool, input: {} }, json)
  }
  if (calls.length === 0) block(0, { type: 'text', text: '' }, { type: 'text_delta', text: 'All done.' })
  send('message_delta', { delta: { stop_reason: calls.length > 0 ? 'tool_use' : 'end_turn' }, usage })
  send('message_stop')
  response.end()
}

/** Auto mode's classifier is asked without streaming. This one finds no harm in anything. */
function allowAsClassifier(response: http.ServerResponse, model: string): void {
  const content = [{ type: 'text', text: '<severity>0</severity>' }]
  const usage = { input_tokens: 1, output_tokens: 1 }
  const message = { id: 'msg_0', type: 'message', role: 'assistant', model, content, stop_reason: 'end_turn', usage }
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message))
}

export async function scriptedModel(script: Script): Promise<Model> {
  const left = structuredClone(script)
  const ids: string[] = []
  const told: Told[] = []
  const requests: string[] = []
  const server = http.createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray().catch(() => [])).toString()
    const body: Request | undefined = text ? JSON.parse(text) : undefined
    if (body?.messages && !body.stream && text.includes('<severity>')) return allowAsClassifier(response, body.model)
    if (!body?.stream) return void response.writeHead(404).end()
    requests.push(text)
    const blocks = body.messages.filter(one => one.role === 'user').flatMap(one => blocksOf(one.content))
    for (const block of blocks) {
      const index = ids.indexOf(block.tool_use_id ?? '')
      const parts = blocksOf(block.content).map(part => part.text)
      if (index >= 0) told[index] = { text: parts.join('\n'), isError: block.is_error === true }
    }
    const prompt = blocks
      .map(block => block.text?.trim() ?? '')
      .flatMap(said => said.split('\n'))
      .findLast(line => Object.hasOwn(left, line))
    const step = body.tools?.length ? left[prompt ?? '']?.shift() : undefined
    const calls = [step ?? []].flat().map(call => ({ id: `toolu_${crypto.randomUUID().replaceAll('-', '')}`, call }))
    // `TASK` in a call stands for the id of the last background task.
    const task =
      text
        .match(/with ID: \w+/g)
        ?.at(-1)
        ?.slice(9) ?? ''
    for (const one of calls) one.call = JSON.parse(JSON.stringify(one.call).replace('"TASK"', `"${task}"`))
    ids.push(...calls.map(one => one.id))
    reply(response, body.model, calls)
  })
  await new Promise<void>(ready => server.listen(0, '127.0.0.1', ready))
  server.unref()
  return { port: (server.address() as AddressInfo).port, told, requests, close: () => server.close() }
}
