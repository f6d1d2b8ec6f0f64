import type { AgentName } from './vocabulary'

export interface StarterHandler {
  event: string
  matcher?: string
  /** In seconds, or as the agent's settings have it. */
  timeout: number
}

export interface StarterGate {
  name: string
  summary: string
  /** Its entries in a settings file. */
  handlers: StarterHandler[]
  /** What it cannot do under an agent. Each completes "Under Codex, it…". */
  limits?: Partial<Record<AgentName, string>>
}

const beforeTool = (matcher: string): StarterHandler => ({ event: 'PreToolUse', matcher, timeout: 10 })
const ON_STOP: StarterHandler = { event: 'Stop', timeout: 30 }

const elsewhere = (limit: string): StarterGate['limits'] => ({ copilot: limit, codex: limit, gemini: limit })
const MISSES_MCP = 'misses MCP tools until its matcher and `tools` have their names there, such as x-post_tweet'
const CANNOT_ASK = 'cannot ask, so it refuses whatever is not on the allowlist'

/** The gates that `gatewatch add` writes. The source of each is in gate-kit/starter-gates/gates. */
export const STARTER_GATES: readonly StarterGate[] = [
  {
    name: 'command-guard',
    summary: 'Blocks dangerous shell commands, and passes a mere mention of one',
    handlers: [beforeTool('Bash')],
  },
  {
    name: 'ask-unless-allowed',
    summary: 'Passes reads and an allowlist, and asks about every other write',
    handlers: [beforeTool('*')],
    limits: { codex: CANNOT_ASK, gemini: CANNOT_ASK },
  },
  {
    name: 'publish-review',
    summary: 'Blocks publishing while a file at any depth of a folder is unreviewed',
    handlers: [beforeTool('^(Bash$|mcp__)')],
    limits: { copilot: MISSES_MCP },
  },
  {
    name: 'post-length',
    summary: "Holds a post to X's weighted limit of 280, with links as 23",
    handlers: [beforeTool('^(Write$|Edit$|Bash$|mcp__)')],
    limits: { copilot: MISSES_MCP },
  },
  {
    name: 'weekly-limit',
    summary: 'Allows at most so many matching actions a week',
    handlers: [beforeTool('^(Bash$|mcp__)')],
    limits: { copilot: MISSES_MCP },
  },
  {
    name: 'look-before-asking',
    summary: 'Warns on a question to the human when the turn did no lookup',
    handlers: [beforeTool('AskUserQuestion'), ON_STOP],
    limits: elsewhere('does nothing: it finds the lookups in Claude Code’s transcript'),
  },
  {
    name: 'verify-edit',
    summary: 'Compiles edited Python, TypeScript or Go and sends the errors back',
    handlers: [{ event: 'PostToolUse', matcher: 'Write|Edit|Bash', timeout: 120 }],
  },
  {
    name: 'no-empty-promise',
    summary: 'Blocks a turn that ends on a promise to carry on later',
    handlers: [ON_STOP],
    limits: {
      copilot: 'does nothing: a hook is not given the last message',
      gemini: 'reads all that was said in the turn, so it repeats a block until it gives up',
    },
  },
  {
    name: 'finish-the-job',
    summary: 'Blocks a turn that ends with open to-dos, failing tests or an unbacked claim',
    handlers: [ON_STOP],
    limits: elsewhere('checks only the to-do files: it finds the test runs in Claude Code’s transcript'),
  },
  { name: 'conventions', summary: 'Checks changed files against seven house rules', handlers: [ON_STOP] },
  {
    name: 'memory-load',
    summary: 'Loads the relevant notes at the start of a session, within a budget',
    handlers: [{ event: 'SessionStart', timeout: 10 }],
  },
  {
    name: 'memory-check',
    summary: 'Searches the notes on each prompt and points out superseded facts',
    handlers: [{ event: 'UserPromptSubmit', timeout: 10 }],
  },
  {
    name: 'inbox-lock',
    summary: "Holds dispatch while the persona's inbox has mail",
    handlers: [beforeTool('Agent|Task|SendMessage|Bash')],
  },
  {
    name: 'activity-log',
    summary: "Records tool calls and fills the next persona's inbox, deciding nothing",
    handlers: [{ event: 'PostToolUse', matcher: '*', timeout: 10 }],
  },
  {
    name: 'relay',
    summary: 'Starts the next persona when a turn ends, up to a hop limit',
    handlers: [ON_STOP],
    limits: elsewhere('starts the next persona in Claude Code, until you change its `command`'),
  },
  {
    name: 'display-rewrite',
    summary: 'Replaces characters that your terminal garbles',
    handlers: [{ event: 'MessageDisplay', timeout: 10 }],
    limits: elsewhere('does nothing: no hook can change what is displayed'),
  },
]
