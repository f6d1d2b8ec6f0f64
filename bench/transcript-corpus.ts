import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Random, seededRandom } from '@/demo/random'

const PROMPTS_A_SESSION = 12
const command = (name: string): string => `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}.sh`
const group = (matcher: string, ...names: string[]) => ({
  matcher,
  hooks: names.map((name) => ({ type: 'command', command: command(name) })),
})
const HOOKS = {
  PreToolUse: [group('Bash', 'no-force-push', 'confirm-publish'), group('Edit|Write', 'protect-env', 'warn-console')],
  PostToolUse: [group('Edit|Write', 'lint')],
  Stop: [group('', 'tests-ran')],
}
const SCRIPT = '#!/bin/sh\nif grep -q forbidden; then\n  echo "Not allowed." >&2\n  exit 2\nfi\n'

/** Source-like text, with the quotes and newlines that JSON must escape. */
function sourceText(random: Random): (length: number) => string {
  const line = () =>
    `  const item${random.hex(4)} = await load("${random.hex(8)}", { limit: ${random.between(1, 99)} })\n`
  const pool = Array.from({ length: 20_000 }, line).join('')
  return (length) => {
    const start = random.between(0, pool.length / 2)
    return pool.slice(start, start + length)
  }
}

/** One session in the line format of Claude Code 2.1. Tool results are about `resultBytes` long, and written twice. */
function session(
  cwd: string,
  prompts: number,
  resultBytes: number,
  random: Random,
  source: (length: number) => string,
) {
  const uuid = (): string => [8, 4, 4, 4, 12].map(random.hex).join('-')
  const shared = {
    isSidechain: false,
    userType: 'external',
    entrypoint: 'cli',
    cwd,
    sessionId: uuid(),
    version: '2.1.358',
  }
  const lines: string[] = []
  let at = Date.now() - random.between(1, 29) * 86_400_000
  let last = uuid()
  const line = (fields: object): void => {
    at += random.around(1500)
    const parentUuid = last
    last = uuid()
    lines.push(JSON.stringify({ parentUuid, ...fields, uuid: last, timestamp: new Date(at).toISOString(), ...shared }))
  }
  const message = (blocks: object[], stop_reason: string): void => {
    const usage = {
      input_tokens: 4,
      cache_creation_input_tokens: 900,
      cache_read_input_tokens: 60_000,
      output_tokens: 300,
    }
    const head = { id: `msg_${random.hex(24)}`, role: 'assistant', model: 'claude-opus-5-6', stop_reason, usage }
    for (const block of blocks) line({ type: 'assistant', message: { ...head, content: [block] }, requestId: head.id })
  }
  const words = (sentences: number) => ({
    type: 'text',
    text: 'The cart rounds each line, not the sum. '.repeat(sentences),
  })

  function call(promptId: string): void {
    const file_path = `${cwd}/src/part${random.between(1, 30)}/file${random.between(1, 20)}.ts`
    const [name, input] = random.pick<[string, object]>([
      ['Read', { file_path }],
      ['Grep', { pattern: random.hex(6), path: cwd }],
      ['Bash', { command: `npm test -- ${random.hex(6)} 2>&1 | tail -40`, description: 'Run the tests' }],
      ['Edit', { file_path, old_string: source(random.around(200)), new_string: source(random.around(400)) }],
    ])
    const id = `toolu_${random.hex(24)}`
    message([...(random.chance(0.4) ? [words(2)] : []), { type: 'tool_use', id, name, input }], 'tool_use')
    if (name === 'Edit' && random.chance(0.2)) {
      const result = { stdout: '{"systemMessage":"Use the logger."}', exitCode: 0, durationMs: random.around(30) }
      const attachment = {
        type: 'hook_success',
        hookEvent: 'PreToolUse',
        toolUseID: id,
        command: command('warn-console'),
      }
      line({ type: 'attachment', attachment: { ...attachment, ...result } })
    }
    const is_error = name === 'Bash' && random.chance(0.08)
    const refusal = `PreToolUse:Bash hook error: [${command('no-force-push')}]: Not allowed.`
    const content = is_error ? refusal : source(random.around(resultBytes))
    const block = { type: 'tool_result', tool_use_id: id, content, is_error }
    line({ type: 'user', promptId, message: { role: 'user', content: [block] }, toolUseResult: { content } })
  }

  for (let asked = 0; asked < prompts; asked++) {
    const promptId = uuid()
    line({ type: 'user', promptId, message: { role: 'user', content: words(3).text } })
    for (let calls = random.between(2, 22); calls > 0; calls--) call(promptId)
    message([words(12)], 'end_turn')
    line({
      type: 'system',
      subtype: 'stop_hook_summary',
      hookInfos: [{ command: command('tests-ran'), durationMs: 80 }],
    })
  }
  return { text: `${lines.join('\n')}\n`, endedAt: new Date(at) }
}

interface Corpus {
  seed: string
  resultBytes: number
  prompts?: number
  /** It ends at whichever of these comes first. */
  megabytes?: number
  sessions?: number
}

/** Writes a repo with six gates, and seeded sessions of it. Each file bears the date of its last line. */
export function writeCorpus(places: { repo: string; sessions: string }, corpus: Corpus): void {
  const { seed, resultBytes, prompts = PROMPTS_A_SESSION, megabytes = Infinity, sessions = Infinity } = corpus
  const { repo } = places
  mkdirSync(join(repo, '.claude', 'hooks'), { recursive: true })
  mkdirSync(places.sessions, { recursive: true })
  writeFileSync(join(repo, '.claude', 'settings.json'), JSON.stringify({ hooks: HOOKS }))
  for (const { command } of Object.values(HOOKS).flatMap((groups) => groups.flatMap(({ hooks }) => hooks))) {
    writeFileSync(command.replace('"$CLAUDE_PROJECT_DIR"', repo), SCRIPT, { mode: 0o755 })
  }
  const random = seededRandom(seed)
  const source = sourceText(random)
  for (let bytes = 0, count = 0; bytes < megabytes * 1e6 && count < sessions; count++) {
    const { text, endedAt } = session(repo, prompts, resultBytes, random, source)
    const path = join(places.sessions, `${count}.jsonl`)
    writeFileSync(path, text)
    utimesSync(path, endedAt, endedAt)
    bytes += text.length
  }
}
