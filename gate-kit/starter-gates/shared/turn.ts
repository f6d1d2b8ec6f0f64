import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs'
import { join } from 'node:path'

export interface PastCall {
  tool_name: string
  tool_input: Record<string, unknown>
  /** Undefined until its result is in the transcript. */
  failed?: boolean
  output: string
}

interface Block {
  type: string
  id?: string
  name?: string
  input?: Record<string, unknown>
  tool_use_id?: string
  is_error?: boolean
  content?: unknown
}

interface Line {
  type?: string
  isMeta?: boolean
  isCompactSummary?: boolean
  message?: { content?: string | Block[] }
}

/** A transcript can be hundreds of megabytes; one turn is not. */
const TAIL_BYTES = 16 * 1024 * 1024

interface Speaker {
  transcript_path?: string
  agent_id?: string | undefined
}

/** A subagent's input names its parent's transcript, though it has one of its own. */
export function transcriptOf({ transcript_path: main = '', agent_id: agent }: Speaker): string {
  return agent ? join(main.replace(/\.jsonl$/, ''), 'subagents', `agent-${agent}.jsonl`) : main
}

/** The agent's tool calls since the last prompt, oldest first. Null where the transcript does not show that prompt. */
export function callsThisTurn(input: Speaker): PastCall[] | null {
  const path = transcriptOf(input)
  if (!existsSync(path)) return null
  const calls: PastCall[] = []
  const resultsById = new Map<string | undefined, Block>()
  for (const text of readTail(path).split('\n').reverse()) {
    const line = parseLine(text)
    const content = line.message?.content
    // Another agent's transcript has no such lines, and so shows no prompt.
    if (content === undefined) continue
    const blocks = Array.isArray(content) ? content : []
    const results = blocks.filter(({ type }) => type === 'tool_result')
    if (line.type === 'user' && results.length === 0 && !line.isMeta && !line.isCompactSummary) return calls.reverse()
    for (const result of results) resultsById.set(result.tool_use_id, result)
    for (const { id, name = '', input = {} } of blocks.filter(({ type }) => type === 'tool_use').reverse()) {
      const result = resultsById.get(id)
      const output = typeof result?.content === 'string' ? result.content : ''
      calls.push({ tool_name: name, tool_input: input, failed: result && result.is_error === true, output })
    }
  }
  return null
}

function readTail(path: string): string {
  const file = openSync(path, 'r')
  const { size } = fstatSync(file)
  const tail = Buffer.alloc(Math.min(size, TAIL_BYTES))
  readSync(file, tail, 0, tail.length, size - tail.length)
  closeSync(file)
  return tail.toString()
}

function parseLine(text: string): Line {
  try {
    return JSON.parse(text) ?? {}
  } catch {
    // The first line of the tail is cut, and the last may be half written.
    return {}
  }
}
