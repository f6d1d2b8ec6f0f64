import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { partition } from 'es-toolkit'
import type { HookEvent } from '@/core/agents/claude-code/events'
import { type ClaudeSession, runClaude } from '../claude/run-claude'
import type { Chore, Script, Turn } from '../claude/script'
import { scratchDir, writeFiles } from '../scratch'
import { type Answer, answersFor } from './answers'

/** An answer, and what Claude Code did with it. */
export interface Recorded extends Answer {
  name: string
  /** Whether what the event is about went ahead. Absent where there is nothing to stop. */
  done?: boolean
  /** The requests to the model that the scene took. */
  requests: number
  /** The answer's words that reached the model. */
  told: string[]
  /** Those that reached the user. */
  shown: string[]
  /** Whether Claude Code said that the hook failed. Absent where its report cannot be traced, or it makes none. */
  failed?: boolean
}

/** How to raise an event once. `%` stands for the answer's number. */
interface Scene {
  prompts?: (string | Chore)[]
  turns?: Turn[]
  matcher?: string
  script?: Script
  /** A file that is there, or a text that the model or the user gets, only if the action goes ahead. */
  done?: { file: string } | { told: string } | { shown: string }
}

const bash = (command: string) => ({ tool: 'Bash', input: { command } })
const CALLS = {
  Write: { tool: 'Write', input: { file_path: 'done/%', content: 'a' } },
  Read: { tool: 'Read', input: { file_path: 'watched' } },
}
const GO = 'Scene %.'
const CALL: Scene = { turns: [bash('touch done/%')], done: { file: 'done/%' } }
const SUBAGENT: Scene = {
  turns: [{ tool: 'Agent', input: { description: 'Look', prompt: 'Errand %.', run_in_background: false } }],
}
const ASKS: Script = { allowedTools: ['Read'] }
const COMPACT = { prompts: [GO, '/compact', 'And on.'] }
const SWITCH = { prompts: ['/model claude-sonnet-4-%', GO] }
const TASK = { tool: 'TaskCreate', input: { subject: 'Task %', description: 'A task' } }
const ENTER = { tool: 'EnterWorktree', input: { name: '%' } }
const REFUSED = { error: { status: 400, type: 'invalid_request_error', message: 'Your credit balance is too low.' } }
const ANSWERED = { awaits: 'answered/%' }
const changing = (file: string, text: string) => ({
  prompts: ['Before %.', { write: file, text }, ANSWERED, 'And on.', 'And on.', GO],
})

export const SCENES = {
  PreToolUse: CALL,
  PermissionRequest: { ...CALL, script: ASKS },
  PostToolUse: { turns: CALL.turns },
  PostToolUseFailure: { turns: [bash('false')] },
  PostToolBatch: { turns: CALL.turns },
  UserPromptSubmit: {},
  UserPromptExpansion: { prompts: ['/plain %'] },
  PreSkillShellCommand: { prompts: ['/shell %'], done: CALL.done },
  Stop: {},
  SubagentStop: SUBAGENT,
  SubagentStart: SUBAGENT,
  StopFailure: { turns: [REFUSED, REFUSED, REFUSED] },
  Interrupt: { turns: CALL.turns, script: ASKS, prompts: [GO, ANSWERED, 'And on.'] },
  MessageDisplay: {},
  SessionStart: { prompts: ['/clear', GO] },
  SessionEnd: { prompts: ['/clear', GO], matcher: 'clear' },
  Setup: { script: { args: ['--init'] } },
  PreCompact: COMPACT,
  PostCompact: COMPACT,
  PreModelSwitch: { ...SWITCH, done: { shown: '"model":"claude-sonnet-4-%"' } },
  PostModelSwitch: SWITCH,
  TaskCreated: { turns: [TASK], done: { told: 'created successfully: Task %' } },
  TaskCompleted: {
    turns: [TASK, { tool: 'TaskUpdate', input: { taskId: '%', status: 'completed' } }],
    done: { told: 'Updated task #% ' },
  },
  ConfigChange: {
    ...changing('.claude/settings.local.json', '{"env":{"SCENE":"scene-%"}}'),
    matcher: 'local_settings',
    turns: [bash('printenv SCENE')],
    done: { told: '"content":"scene-%"' },
  },
  InstructionsLoaded: { turns: [{ tool: 'Read', input: { file_path: 'trees/%/file' } }] },
  FileChanged: { ...changing('watched', '%'), matcher: 'watched' },
  CwdChanged: { turns: [bash('cd /PROJECT/trees/%')], prompts: [GO, ANSWERED, 'And on.'] },
  WorktreeCreate: {
    turns: [
      ENTER,
      bash('pwd | grep -q trees/ && touch /PROJECT/done/%'),
      { tool: 'ExitWorktree', input: { action: 'keep' } },
    ],
    done: CALL.done,
  },
  WorktreeRemove: {
    turns: [ENTER, { tool: 'ExitWorktree', input: { action: 'remove', discard_changes: true } }],
    done: { told: 'removed worktree at “/PROJECT/trees/%”' },
  },
} satisfies Partial<Record<HookEvent, Scene>>

export type RaisedEvent = keyof typeof SCENES

/** Gives the answer that `next` names, once. */
const HOOK = 'cd "$1"; cat >/dev/null; read -r n <next; [ -n "$n" ] || exit 0; : >next; . ./answers/$n'
const WORDS = ['STDOUT', 'STDERR', 'REASON', 'HALT', 'MESSAGE', 'CONTEXT', 'REWRITE']
const TOOLS = ['Bash', 'Write', 'Read', 'Agent', 'TaskCreate', 'TaskUpdate', 'EnterWorktree', 'ExitWorktree']

/** Plays answers one after another in one session, each in a scene of its own. */
async function play(event: RaisedEvent, answers: [string, Answer][]): Promise<Recorded[]> {
  const scene: Scene = SCENES[event]
  const atStart = answers.some(([, answer]) => answer.atStart)
  const dir = scratchDir('verdicts')
  const fill = <Value>(value: Value, n: number): Value =>
    JSON.parse(JSON.stringify(value).replaceAll('%', String(n)).replaceAll('/PROJECT', dir))
  const hook = (command: string, matcher = '') => [{ matcher, hooks: [{ type: 'command', command }] }]
  const interrupts = { hookEventName: 'PermissionRequest', decision: { behavior: 'deny', interrupt: true } }
  const hooks = {
    ...(event === 'Interrupt' && {
      PermissionRequest: hook(`echo '${JSON.stringify({ hookSpecificOutput: interrupts })}'`),
    }),
    ...(event === 'WorktreeRemove' && { WorktreeCreate: hook(`echo ${dir}/trees/$(cat ${dir}/next)`) }),
    [event]: hook(`sh ${dir}/hook.sh ${dir}`, scene.matcher),
  }
  writeFiles(dir, {
    '.claude/settings.json': { hooks },
    '.claude/settings.local.json': {},
    '.claude/commands/plain.md': 'Scene $ARGUMENTS.',
    '.claude/commands/shell.md': 'Scene $ARGUMENTS. !`touch done/$ARGUMENTS`',
    'hook.sh': HOOK,
    next: atStart ? '1' : '',
    watched: '',
  })
  for (const folder of ['done', 'answered']) mkdirSync(join(dir, folder))

  // The first prompt lets the session's own start go by.
  const prompts: (string | Chore)[] = atStart ? [] : ['Begin.']
  let threads: Record<string, Turn[]> = {}
  for (const [index, [, answer]] of answers.entries()) {
    const n = index + 1
    const { exitCode = 0, stdout = '', stderr = '', tool } = fill(answer, n)
    const isLate = stdout.startsWith('{"async":true}')
    const print = isLate ? `head -n 1 answers/$n.out; sleep 0.3; tail -n +2 answers/$n.out` : 'cat answers/$n.out'
    writeFiles(dir, {
      [`answers/${n}`]: `${print}; cat answers/$n.err >&2; : >answered/$n; exit ${exitCode}`,
      [`answers/${n}.out`]: stdout,
      [`answers/${n}.err`]: stderr,
      [`trees/${n}/file`]: 'a',
      [`trees/${n}/CLAUDE.md`]: 'Be brief.',
    })
    // Some events' hooks are not waited for, and would take the next scene's answer.
    const afterwards = [ANSWERED, ...(isLate ? ['And on.', 'And on.'] : [])]
    const own = atStart ? [GO] : [{ write: 'next', text: '%' }, ...(scene.prompts ?? [GO]), ...afterwards]
    prompts.push(...fill(own, n))
    // The model takes the first thread that the conversation names, so the latest scene comes first.
    threads = {
      ...fill({ 'Errand %.': [], [GO]: tool ? [CALLS[tool]] : (scene.turns ?? []), 'Before %.': [] }, n),
      ...threads,
    }
  }

  const env = { CLAUDE_CODE_ENABLE_TASKS: '1', CLAUDE_CODE_ENABLE_TODO_TOOLS: '1' }
  const session = await runClaude(dir, { allowedTools: TOOLS, env, ...scene.script, prompts, threads })
  return answers.map(([name, answer], index) => {
    const n = index + 1
    if (!existsSync(join(dir, 'answered', String(n)))) throw new Error(`${event} was not raised for "${name}".`)
    return { name, ...answer, ...observe(session, dir, n, scene.done && fill(scene.done, n)) }
  })
}

function observe({ told, messages, stderr }: ClaudeSession, dir: string, n: number, sign: Scene['done']) {
  const toModel = JSON.stringify(told)
  const reports = messages.filter(({ subtype }) => subtype?.startsWith('hook_'))
  const toUser = JSON.stringify([messages.filter((message) => !reports.includes(message)), stderr])
  const wordsIn = (text: string) => WORDS.filter((word) => text.includes(`${word}_${n}_`))
  const report = reports.find((each) => each.subtype === 'hook_response' && each.stdout?.includes(`_${n}_`))
  const done =
    sign &&
    ('file' in sign
      ? existsSync(join(dir, sign.file))
      : 'told' in sign
        ? toModel.includes(sign.told)
        : toUser.includes(sign.shown))
  return {
    done,
    requests: told.filter(({ thread }) => thread.endsWith(` ${n}.`)).length,
    told: wordsIn(toModel),
    shown: wordsIn(toUser),
    failed: report && report.outcome !== 'success',
  }
}

/** What the real CLI does with each answer on an event. */
export async function record(event: RaisedEvent): Promise<Recorded[]> {
  const answers = Object.entries(answersFor(event))
  const [alone, together] = partition(answers, ([, { atStart }]) => atStart === true)
  const recorded = together.length > 0 ? await play(event, together) : []
  for (const answer of alone) recorded.push(...(await play(event, [answer])))
  return recorded
}
