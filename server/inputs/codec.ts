import { deflateRawSync, inflateRawSync } from 'node:zlib'
import type { HookInput } from '@/hooks-client/protocol/run'

// Hook inputs are short and alike, so deflate is primed with what they share. Stored inputs cannot be read without
// these exact bytes: never change them.
const DICTIONARY = Buffer.from(
  '"stop_hook_active":false,"last_assistant_message":"","background_tasks":[],"session_crons":[]}' +
    '"hook_event_name":"UserPromptSubmit","prompt":"","agent_id":"","agent_type":"general-purpose",' +
    '"hook_event_name":"PostToolUse","tool_name":"Edit","tool_input":{"file_path":"/Users/","old_string":"","new_string":"",' +
    '"replace_all":false},"tool_response":{"filePath":"","content":"","stdout":"","stderr":"","interrupted":false},"duration_ms":' +
    '{"session_id":"","transcript_path":"/home/.claude/projects/-home-.jsonl","cwd":"/home/","prompt_id":"",' +
    '"permission_mode":"default","effort":{"level":"medium"},"model":"claude-opus-","context_window":{"context_window_size":1000000},' +
    '"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"","description":""},"tool_use_id":"toolu_01',
)

// zlib clears its tables for every input; for a small one, small tables are quicker and pack as well.
const SMALL_INPUT_CHARS = 3000
const SMALL_TABLES = { windowBits: 12, memLevel: 5, chunkSize: 2048 }

export function packInput(json: string): Buffer {
  return deflateRawSync(json, {
    dictionary: DICTIONARY,
    level: 3,
    ...(json.length < SMALL_INPUT_CHARS && SMALL_TABLES),
  })
}

export function unpackInput(body: Uint8Array): HookInput {
  return JSON.parse(inflateRawSync(body, { dictionary: DICTIONARY }).toString())
}
