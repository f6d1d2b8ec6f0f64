import { type Dialect, renamed } from '../dialect'
import { EVENTS, rulesOf } from './events'

export const geminiDialect: Dialect = {
  name: 'gemini',
  recognises({ timestamp, session_id: session, transcript_path: path, hook_event_name: event = '' }, variables) {
    if (typeof timestamp !== 'string') return false
    if (variables.GEMINI_SESSION_ID && variables.GEMINI_SESSION_ID === session) return true
    const isOwnEvent = Object.hasOwn(EVENTS, event) && rulesOf(event).common !== event
    return path ? /[\\/]\.gemini[\\/]tmp[\\/]/.test(String(path)) : isOwnEvent
  },
  commonEvents: Object.fromEntries(Object.entries(EVENTS).map(([event, { common }]) => [event, common])),
  commonTools: {
    run_shell_command: 'Bash',
    write_file: 'Write',
    replace: 'Edit',
    read_file: 'Read',
    read_many_files: 'Read',
    list_directory: 'LS',
    glob: 'Glob',
    grep_search: 'Grep',
    web_fetch: 'WebFetch',
    google_web_search: 'WebSearch',
    write_todos: 'TodoWrite',
    ask_user: 'AskUserQuestion',
    activate_skill: 'Skill',
    invoke_agent: 'Agent',
  },
  // The end of a turn repeats its prompt, but is about the reply.
  commonFields: (input) =>
    'prompt_response' in input
      ? renamed(input, { prompt_response: 'last_assistant_message', prompt: 'answered_prompt' })
      : input,
  toolFields: { Agent: { agent_name: 'subagent_type' } },
  mcpOf(tool) {
    const [prefix, server] = /^mcp_([^_]+)_/.exec(tool) ?? []
    return prefix && server ? { server, name: tool.slice(prefix.length) } : undefined
  },
}
