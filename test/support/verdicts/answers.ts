import { mapValues, pick } from 'es-toolkit'
import type { HookEvent } from '@/core/agents/claude-code/events'

/** What a hook gives back. `%` stands for the answer's number, so that each word in capitals can be traced to it. */
export interface Answer {
  exitCode?: number
  stdout?: string
  stderr?: string
  /** The tool that it answers about, where that is not Bash. */
  tool?: 'Write' | 'Read'
  /** It is given as the CLI starts, in a session of its own. */
  atStart?: boolean
}

const json = (output: object): Answer => ({ stdout: JSON.stringify(output) })
const atStart = (answers: Record<string, Answer>) => mapValues(answers, (answer) => ({ ...answer, atStart: true }))
const BLOCK = { decision: 'block', reason: 'REASON_%_' }
const DENY = { permissionDecision: 'deny', permissionDecisionReason: 'REASON_%_' }
const CONTEXT = { additionalContext: 'CONTEXT_%_' }
const ALLOW = { behavior: 'allow' }
const REWRITTEN = { command: 'touch done/% && echo REWRITE_%_' }
const RULE = { type: 'addRules', rules: [{ toolName: 'Glob' }], behavior: 'allow', destination: 'session' }

/** The answers that are tried on an event: those that every event gets, then its own. */
export function answersFor(event: HookEvent): Record<string, Answer> {
  const own = (fields: object, common = {}) =>
    json({ ...common, hookSpecificOutput: { hookEventName: event, ...fields } })
  const late = (answer: Answer) => ({ stdout: `{"async":true}\n${answer.stdout}` })
  const everywhere = {
    silent: {},
    text: { stdout: 'STDOUT_%_' },
    stderr: { stderr: 'STDERR_%_' },
    'exit 1': { exitCode: 1, stderr: 'STDERR_%_' },
    'exit 2': { exitCode: 2, stderr: 'STDERR_%_' },
    'empty object': json({}),
    block: json(BLOCK),
    'block, null terminalSequence': json({ ...BLOCK, terminalSequence: null }),
    halt: json({ continue: false, stopReason: 'HALT_%_' }),
    systemMessage: json({ systemMessage: 'MESSAGE_%_' }),
    context: own(CONTEXT),
    'context as a list': own({ additionalContext: ['CONTEXT_%_'] }),
    'broken JSON': { stdout: '{STDOUT_%_}' },
    'two objects': { stdout: '{"note":"STDOUT_%_"}\n{"note":"more"}' },
  }
  const twoAnswers = {
    'two answers': { stdout: `${json({ systemMessage: 'STDOUT_%_' }).stdout}\n${json(BLOCK).stdout}` },
    'two contexts': { stdout: `${own({ additionalContext: 'STDOUT_%_' }).stdout}\n{}` },
    'an object, then a block': { stdout: `{"note":"STDOUT_%_"}\n${json(BLOCK).stdout}` },
    'two empty objects': { stdout: '{}\n{}' },
    'two objects on a line': { stdout: '{"note":"STDOUT_%_"} {"note":"more"}' },
    'text between objects': { stdout: '{"note":"STDOUT_%_"}\nmore\n{"note":"more"}' },
  }
  const permission = {
    deny: own(DENY),
    ask: own({ ...DENY, permissionDecision: 'ask' }),
    allow: own({ permissionDecision: 'allow' }),
  }
  const defer = own({ permissionDecision: 'defer' })
  const watches = { watchPaths: own({ watchPaths: [] }), 'watchPaths as text': own({ watchPaths: 'a' }) }
  const particular: Partial<Record<HookEvent, Record<string, Answer>>> = {
    PreToolUse: {
      ...permission,
      ...twoAnswers,
      'deny, null terminalSequence': own(DENY, { terminalSequence: null }),
      'deny, terminalSequence': own(DENY, { terminalSequence: '\u0007' }),
      'deny, suppressOutput as text': own(DENY, { suppressOutput: 'true' }),
      'deny, async false': own(DENY, { async: false }),
      'deny, then async true': json({ ...BLOCK, async: true }),
      'block under result': json({ result: 'block', reason: 'REASON_%_' }),
      'allow at the top': json({ permissionDecision: 'allow' }),
      'context at the top': json(CONTEXT),
      rewrite: own({ updatedInput: REWRITTEN }),
      'rewrite, allow': own({ permissionDecision: 'allow', updatedInput: REWRITTEN }),
      'rewrite without command': own({ updatedInput: { description: 'REWRITE_%_' } }),
      'rewrite without command, allow': own({ permissionDecision: 'allow', updatedInput: { timeout: 5000 } }),
      'rewrite to nothing': own({ updatedInput: {} }),
      'rewrite, command as a list': own({ updatedInput: { command: ['ls'] } }),
      'rewrite, unknown field': own({ updatedInput: { ...REWRITTEN, note: 1 } }),
      'rewrite, timeout as words': own({ updatedInput: { ...REWRITTEN, timeout: 'long' } }),
      'rewrite, timeout as digits': own({ updatedInput: { ...REWRITTEN, timeout: '5000' } }),
      'rewrite, null description': own({ updatedInput: { ...REWRITTEN, description: null } }),
      'rewrite without content': { ...own({ updatedInput: { file_path: 'done/%' } }), tool: 'Write' },
      'async, systemMessage': late(json({ systemMessage: 'MESSAGE_%_' })),
      'async, context': late(own(CONTEXT)),
      'async, deny': late(own(DENY)),
    },
    PermissionRequest: {
      allow: own({ decision: ALLOW }),
      deny: own({ decision: { behavior: 'deny', message: 'REASON_%_' } }),
      'deny, interrupt': own({ decision: { behavior: 'deny', message: 'REASON_%_', interrupt: true } }),
      'deny, interrupt as text': own({ decision: { behavior: 'deny', message: 'REASON_%_', interrupt: 'yes' } }),
      'allow, null message': own({ decision: { ...ALLOW, message: null } }),
      'allow, a rule': own({ decision: { ...ALLOW, updatedPermissions: [RULE] } }),
      'allow, a name for a rule': own({ decision: { ...ALLOW, updatedPermissions: ['Bash'] } }),
      'allow, a rule for nowhere': own({ decision: { ...ALLOW, updatedPermissions: [{ ...RULE, destination: 1 }] } }),
      rewrite: own({ decision: { ...ALLOW, updatedInput: REWRITTEN } }),
      'rewrite without command': own({ decision: { ...ALLOW, updatedInput: { description: 'REWRITE_%_' } } }),
      'rewrite to nothing': own({ decision: { ...ALLOW, updatedInput: {} } }),
      permissionDecision: own({ permissionDecision: 'allow' }),
    },
    PostToolUse: {
      rewrite: own({ updatedToolOutput: { stdout: 'REWRITE_%_', stderr: '', interrupted: false } }),
      'rewrite as text': own({ updatedToolOutput: 'REWRITE_%_' }),
      'rewrite as text, context': own({ updatedToolOutput: 'REWRITE_%_', ...CONTEXT }),
      'rewrite in part': own({ updatedToolOutput: { stdout: 'REWRITE_%_' } }),
      'rewrite to null': own({ updatedToolOutput: null }),
      'rewrite of a Read as text': { ...own({ updatedToolOutput: 'REWRITE_%_' }), tool: 'Read' },
      'rewrite for MCP': own({ updatedMCPToolOutput: 'REWRITE_%_' }),
      'block, null classifierContext': own({ classifierContext: null }, BLOCK),
    },
    UserPromptSubmit: {
      ...twoAnswers,
      'context, null sessionTitle': own({ ...CONTEXT, sessionTitle: null }),
      'block, suppressOriginalPrompt as text': own({ suppressOriginalPrompt: 'yes' }, BLOCK),
      'context at the top': json(CONTEXT),
    },
    UserPromptExpansion: { 'block, null suppressOriginalPrompt': own({ suppressOriginalPrompt: null }, BLOCK) },
    PreSkillShellCommand: { ...permission, defer, rewrite: own({ updatedInput: REWRITTEN }) },
    MessageDisplay: {
      rewrite: own({ displayContent: 'REWRITE_%_' }),
      unchanged: own({ displayContent: 'Done.' }),
      'rewrite to null': own({ displayContent: null }),
    },
    SessionStart: {
      'context, watchPaths as text': own({ ...CONTEXT, watchPaths: 'a' }),
      'context, reloadSkills as text': own({ ...CONTEXT, reloadSkills: 'yes' }),
      'context at the top': json(CONTEXT),
      ...atStart({ initialUserMessage: own({ initialUserMessage: 'CONTEXT_%_' }) }),
    },
    PreModelSwitch: { ...permission, defer },
    FileChanged: watches,
    CwdChanged: watches,
    WorktreeCreate: {
      path: { stdout: '/PROJECT/trees/%\n' },
      'text, then a path': { stdout: 'Creating.\n/PROJECT/trees/%\n' },
      'a path, then text': { stdout: '/PROJECT/trees/%\nIt is ready.\n' },
      'relative path': { stdout: 'trees/%\n' },
      'path in JSON': own({ worktreePath: '/PROJECT/trees/%' }),
    },
  }
  // It is raised only as a session begins, so each answer costs one.
  if (event === 'Setup') return atStart(pick(everywhere, ['text', 'exit 2', 'context', 'context as a list']))
  return { ...everywhere, ...particular[event] }
}
