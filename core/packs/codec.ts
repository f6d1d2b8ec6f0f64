import { deflateRawSync, inflateRawSync } from 'node:zlib'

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

// zlib clears its tables for every call; for a small text, small tables are quicker and pack as well.
const SMALL_CHARS = 3000
const SMALL_TABLES = { windowBits: 12, memLevel: 5, chunkSize: 2048 }

export function packLines(lines: readonly string[]): Buffer {
  const text = lines.join('\n')
  return deflateRawSync(text, { dictionary: DICTIONARY, level: 4, ...(text.length < SMALL_CHARS && SMALL_TABLES) })
}

/** Throws a RangeError where that would be more than `mostBytes`. */
export function inflatePack(body: Uint8Array, mostBytes?: number): Buffer {
  return inflateRawSync(body, { dictionary: DICTIONARY, maxOutputLength: mostBytes })
}

export function unpackLines(body: Uint8Array): string[] {
  return inflatePack(body).toString().split('\n')
}
