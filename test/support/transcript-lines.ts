import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { scratchDir, writeFiles } from './scratch'

type Fields = Record<string, unknown>

/** Writes a transcript line by line, a second apart, in a scratch repo with these hooks. */
export function conversation(hooks: Fields = {}, { startAt = Date.now() - 3_600_000, settings = {} } = {}) {
  const repo = writeFiles(join(scratchDir(), 'the shöp'), {
    '.git/HEAD': '',
    '.claude/settings.json': { hooks, ...settings },
  })
  const session = randomUUID()
  const lines: Fields[] = []
  const nextAt = () => startAt + lines.length * 1000
  const line = (fields: Fields) => {
    lines.push({
      uuid: randomUUID(),
      timestamp: new Date(nextAt()).toISOString(),
      sessionId: session,
      cwd: repo,
      ...fields,
    })
  }
  const user = (content: unknown, fields: Fields = {}) => line({ type: 'user', message: { content }, ...fields })
  const assistant = (block: Fields, message: Fields = {}) =>
    line({ type: 'assistant', message: { id: `msg_${randomUUID()}`, model: 'model-a', content: [block], ...message } })
  const text = () => lines.map((each) => `${JSON.stringify(each)}\n`).join('')
  const dir = scratchDir()
  return {
    ...{ repo, session, line, user, assistant, text, nextAt },
    prompt: (said: string) => user(said, { promptId: randomUUID() }),
    reply: (said: string) => assistant({ type: 'text', text: said }, { stop_reason: 'end_turn' }),
    /** A call and its result, which is an error if `error` is given. Returns the call's id. */
    call(name: string, input: Fields, error?: string) {
      const id = `toolu_${randomUUID()}`
      assistant({ type: 'tool_use', id, name, input })
      user([{ type: 'tool_result', tool_use_id: id, content: error ?? 'what the tool gave', is_error: !!error }])
      return id
    },
    save: (content = text()) => join(writeFiles(dir, { [`${session}.jsonl`]: content }), `${session}.jsonl`),
  }
}

/** One group of command hooks. */
export function group(matcher: string, ...handlers: (string | Fields)[]) {
  const hooks = handlers.map((handler) => ({
    type: 'command',
    ...(typeof handler === 'string' ? { command: handler } : handler),
  }))
  return [{ matcher, hooks }]
}

/** What the agent is told when a PreToolUse hook blocks: by exit 2 if `command` is given, else by JSON. */
export function denial(tool: string, reason: string, command?: string) {
  return `PreToolUse:${tool} hook error: ${command ? `[${command}]: ` : ''}${reason}`
}
