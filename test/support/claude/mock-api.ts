import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import type { Block, Script, Turn } from './script'

interface MessagesRequest {
  model: string
  stream?: boolean
  tools?: unknown[]
  messages: { role: string; content: string | { text?: string }[] }[]
}

function reply(response: ServerResponse, status: number, body: unknown) {
  response.writeHead(status, { 'content-type': 'application/json' })
  response.end(typeof body === 'string' ? body : JSON.stringify(body))
}

function threadOf(script: Script, { messages, tools }: MessagesRequest) {
  const said = messages
    .filter(({ role }) => role === 'user')
    .flatMap(({ content }) => (typeof content === 'string' ? content : content.map(({ text }) => text ?? '')))
    .join('\n')
  return Object.keys(script.threads ?? {}).find((marker) => said.includes(marker)) ?? (tools?.length ? 'main' : 'side')
}

function messageOf(blocks: Block[], model: string, number: number) {
  const id = randomBytes(6).toString('hex')
  const content = blocks.map((block, index) =>
    typeof block === 'string'
      ? { type: 'text', text: block }
      : { type: 'tool_use', id: block.id ?? `toolu_${id}_${index}`, name: block.tool, input: block.input ?? {} },
  )
  const usage = {
    input_tokens: 100 + number,
    cache_creation_input_tokens: 200,
    cache_read_input_tokens: 3000,
    output_tokens: 40 + number,
  }
  const stop_reason = content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn'
  return {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content,
    stop_reason,
    stop_sequence: null,
    usage,
  }
}

function stream(response: ServerResponse, message: ReturnType<typeof messageOf>) {
  const send = (type: string, data = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
  const { content, usage, stop_reason } = message
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  send('message_start', {
    message: { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } },
  })
  for (const [index, block] of content.entries()) {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
    send('content_block_start', { index, content_block: { ...block, ...empty } })
    send('content_block_delta', { index, delta })
    send('content_block_stop', { index })
  }
  send('message_delta', { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: usage.output_tokens } })
  send('message_stop')
  response.end()
}

/** Stands in for the Messages API and for http hooks. Gives the growing list of what the model was told. */
export async function startMockApi(script: Script, port: number) {
  const queues: Record<string, Turn[]> = structuredClone({ ...script.threads, main: script.turns ?? [] })
  const told: { thread: string; messages: unknown[] }[] = []

  function answer(request: MessagesRequest, response: ServerResponse) {
    const thread = threadOf(script, request)
    const turn = queues[thread]?.shift() ?? 'Done.'
    const lastReply = request.messages.findLastIndex(({ role }) => role === 'assistant')
    told.push({ thread, messages: request.messages.slice(lastReply + 1) })
    if (typeof turn === 'object' && 'error' in turn)
      return reply(response, turn.error.status, { type: 'error', ...turn })
    const message = messageOf([turn].flat(), request.model, told.length)
    response.setHeader('request-id', `req_${message.id}`)
    return request.stream ? stream(response, message) : reply(response, 200, message)
  }

  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => null)
    const { pathname } = new URL(request.url ?? '/', 'http://127.0.0.1')
    const hook = script.httpHooks?.[pathname]
    if (hook) return reply(response, hook.status ?? 200, hook.body ?? {})
    if (pathname === '/v1/messages' && body) return answer(body as MessagesRequest, response)
    if (pathname === '/v1/messages/count_tokens') return reply(response, 200, { input_tokens: 100 })
    return reply(response, 404, { type: 'error', error: { type: 'not_found_error', message: pathname } })
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return told
}
