import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import type { AgentName } from './script'

/** A shell command to call, or words to say. */
type Reply = { command: string; text?: undefined } | { command?: undefined; text: string }

interface Dialect {
  path: RegExp
  /** The field of a request that holds the conversation. */
  history: string
  /** A reply as a stream of events. Gemini's housekeeping wants no stream, and gets the first. */
  events(reply: Reply, id: string): object[]
}

const DIALECTS: Record<AgentName, Dialect> = {
  codex: {
    path: /\/responses$/,
    history: 'input',
    events: ({ command, text }, id) => [
      { type: 'response.created', response: { id } },
      {
        type: 'response.output_item.done',
        item: command
          ? { type: 'function_call', call_id: id, name: 'exec_command', arguments: JSON.stringify({ cmd: command }) }
          : { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text }] },
      },
      { type: 'response.completed', response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ],
  },
  copilot: {
    path: /\/chat\/completions$/,
    history: 'messages',
    events({ command, text = '' }, id) {
      const call = { name: 'bash', arguments: JSON.stringify({ command, description: 'Run a command' }) }
      const calls = command ? [{ index: 0, id, type: 'function', function: call }] : undefined
      const delta = { role: 'assistant', content: text, tool_calls: calls }
      const choice = { index: 0, finish_reason: command ? 'tool_calls' : 'stop', delta }
      const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 }
      return [{ id, object: 'chat.completion.chunk', created: 0, model: 'mock-model', usage, choices: [choice] }]
    },
  },
  gemini: {
    path: /enerateContent/,
    history: 'contents',
    events({ command, text }, responseId) {
      const part = command ? { functionCall: { name: 'run_shell_command', args: { command } } } : { text }
      const candidates = [{ index: 0, content: { role: 'model', parts: [part] }, finishReason: 'STOP' }]
      return [{ responseId, candidates, usageMetadata: { promptTokenCount: 1, totalTokenCount: 2 } }]
    },
  },
}

/** Serves a model that calls each command in turn. The list that it gives grows by what the model is told of each. */
export async function startMockApi(agent: AgentName, commands: string[], port: number) {
  const { path, history, events } = DIALECTS[agent]
  const told: string[] = []
  let turn = 0
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || !path.test(request.url ?? '')) return response.writeHead(404).end('{}')
    const body = Object(await json(request))
    // A request that offers no tools is housekeeping, and Gemini's retries until it gets JSON.
    let reply: Reply = { text: '{}' }
    if (body.tools?.length > 0) {
      if (turn > 0) told.push(JSON.stringify(body[history].at(-1)))
      const command = commands[turn++]
      reply = command ? { command } : { text: 'Done.' }
    }
    const rows = events(reply, `reply_${turn}`).map((row) => JSON.stringify(row))
    const streams = body.stream || request.url?.includes(':stream')
    response.writeHead(200, { 'content-type': streams ? 'text/event-stream' : 'application/json' })
    const lines = [...rows, ...(agent === 'copilot' ? ['[DONE]'] : [])].map((row) => `data: ${row}\n\n`)
    response.end(streams ? lines.join('') : rows[0])
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  return told
}
