import type { SentInventory } from '@/core/wire/inventory'
import type { HookInput, SentRun } from '@/core/wire/run'
import { type Random, seededRandom } from '@/demo/random'
import { addContext, decide, refuse } from '@/demo/results'
import { REPOS, repoPath, STAFF, STUDIO_DAYS } from '@/demo/studio'
import { DAY_MS } from '@/domain/days'

const INPUT_CHARS = 1500
const WORDS =
  `const let return import export function await async if else for of new class type interface throw try catch
  cart invoice user order price total items request response config session client query result error value index count
  load save parse format render update create delete validate fetch = === => ( ) { } [ ] , . ; + && 0 1 true null`.split(
    /\s+/,
  )
const TOOLS = ['Bash', 'Bash', 'Bash', 'Read', 'Read', 'Edit', 'Edit', 'Write', 'Grep', 'WebFetch']
const MATCHERS = [['Bash'], ['Bash'], ['Edit', 'Write'], ['Edit', 'Write'], ['Read'], ['WebFetch'], ['Write'], TOOLS]

/** 40 gates, each wired in about half of the repos. One is noisy, one is flaky, some write notes, and each changes once. */
const GATES = Array.from({ length: 40 }, (_, i) => {
  const random = seededRandom(`gate ${i}`)
  const event = i < 26 ? 'PreToolUse' : i < 34 ? 'PostToolUse' : i < 37 ? 'Stop' : 'UserPromptSubmit'
  return {
    command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/gate-${i}.sh`,
    event,
    tools: MATCHERS[i % MATCHERS.length] ?? TOOLS,
    repos: REPOS.filter(() => random.chance(0.5)),
    fireRate: i === 7 ? 0.9 : random.between(1, 100) / 1000,
    errorRate: i === 3 ? 0.1 : 0.001,
    typicalMs: random.between(8, 300),
    namesRules: i % 4 === 0,
    measures: i === 2,
    changedAt: random.between(10, 90) / 100,
  }
})

/** Code-like text that never repeats: common words, and names and numbers of its own. */
function prose(random: Random, length: number): string {
  let text = ''
  while (text.length < length)
    text += random.chance(0.15) ? `v${random.between(0, 2 ** 30).toString(36)} ` : `${random.pick(WORDS)} `
  return text
}

function outcome(gate: (typeof GATES)[number], input: HookInput, random: Random): Partial<SentRun> | undefined {
  if (random.chance(gate.errorRate)) return { exitCode: 1, stderr: 'jq: parse error' }
  if (!random.chance(gate.fireRate)) return undefined
  const reason = `Rule ${random.between(1, 9)} is not met in ${random.pick(WORDS)}.`
  if (gate.fireRate > 0.5) return addContext(input, reason)
  return gate.event === 'PreToolUse' && random.chance(0.3) ? decide(input, 'deny', reason) : refuse(reason)
}

function notesOf(gate: (typeof GATES)[number], fired: boolean, random: Random): SentRun['notes'] {
  if (gate.measures) return [{ measure: 'characters', value: random.between(40, 280), limit: 280 }]
  if (!gate.namesRules) return undefined
  if (fired) return [{ rule: `rule-${random.between(1, 9)}` }]
  return random.chance(0.002) ? [{ bypass: prose(random, 40) }] : undefined
}

/**
 * Runs spread evenly over the 103 days before `now`: 20 repos, 15 personas, 40 gates, inputs of 1.5 KB.
 * In Claude Code the gates on one event read the same input; unless `shareInputs` is set, not even those do.
 */
export function* fleetRuns(total: number, now: number, seed: string, { shareInputs = false } = {}): Generator<SentRun> {
  const random = seededRandom(seed)
  const uuid = (): string => [8, 4, 4, 4, 12].map(random.hex).join('-')
  let made = 0
  for (;;) {
    const repo = random.pick(REPOS)
    const [cwd, persona, session] = [repoPath(repo), random.pick(STAFF[repo]), uuid()]
    const common = {
      session_id: session,
      transcript_path: `/home/user/.claude/projects/-studio-${repo}/${session}.jsonl`,
      cwd,
      prompt_id: uuid(),
      permission_mode: 'default',
    }
    const calls = Array.from({ length: random.between(5, 30) }, () => ({
      tool_name: random.pick(TOOLS),
      tool_use_id: `toolu_${random.hex(24)}`,
    }))
    const events = [
      ['UserPromptSubmit'],
      ...calls.flatMap((call) => [
        ['PreToolUse', call],
        ['PostToolUse', call],
      ]),
      ['Stop'],
    ] as [string, (typeof calls)[number]?][]
    for (const [event, call] of events) {
      let input: HookInput | undefined
      const progress = made / total
      for (const gate of GATES) {
        if (gate.event !== event || !gate.repos.includes(repo) || (call && !gate.tools.includes(call.tool_name)))
          continue
        if (!input || !shareInputs) {
          const text = prose(random, INPUT_CHARS - 400)
          const toolInput =
            call?.tool_name === 'Bash'
              ? { command: text }
              : { file_path: `${cwd}/src/${random.pick(WORDS)}.ts`, content: text }
          const own = call
            ? { ...call, tool_input: toolInput }
            : { [event === 'Stop' ? 'last_assistant_message' : 'prompt']: text }
          input = { ...common, hook_event_name: event, ...own }
        }
        const startedAt = Math.floor(now - (1 - progress) * (STUDIO_DAYS - 1) * DAY_MS)
        const version = progress < gate.changedAt ? 'first' : 'second'
        const result = outcome(gate, input, random)
        yield {
          id: uuid(),
          startedAt,
          durationMs: random.around(gate.typicalMs),
          command: gate.command,
          version,
          repo: cwd,
          persona,
          input,
          exitCode: 0,
          notes: notesOf(gate, result !== undefined, random),
          ...result,
        }
        if (++made === total) return
      }
    }
  }
}

/** The same runs as request bodies. */
export function* fleetBatches(runs: Iterable<SentRun>, size: number): Generator<string> {
  let batch: SentRun[] = []
  for (const run of runs) {
    if (batch.push(run) < size) continue
    yield JSON.stringify({ runs: batch })
    batch = []
  }
  if (batch.length > 0) yield JSON.stringify({ runs: batch })
}

/** What the scanner would find in each of the fleet's repos. */
export function fleetInventories(now: number): SentInventory[] {
  return REPOS.map((repo) => ({
    repo: repoPath(repo),
    machine: 'fleet',
    scannedAt: now,
    handlers: GATES.filter((gate) => gate.repos.includes(repo)).map(({ event, command, tools }, i) => ({
      event,
      command,
      matcher: event.endsWith('ToolUse') ? [...new Set(tools)].join('|') : null,
      source: 'project',
      file: '.claude/settings.json',
      line: 9 + 9 * i,
      version: 'second',
      wrapped: true,
    })),
  }))
}
