import type { FindingDefinition } from './finding-definition'

const DEFINITIONS = {
  'agent-hook-trust': { words: 'agent hook trust', severities: ['note'] },
  'async-guard': { words: 'answers too late', severities: ['warning'] },
  'bash-syntax': { words: 'needs bash', severities: ['error', 'note'], explains: 'failure' },
  'byte-order-mark': { words: 'byte order mark', severities: ['note'] },
  'crlf-script': { words: 'has Windows line ends', severities: ['error'], explains: 'failure' },
  duplicate: { words: 'runs twice', severities: ['warning'] },
  'entry-dropped': { words: 'entry is ignored', severities: ['error'] },
  'exit-1-block': { words: 'cannot block', severities: ['warning'], symptomOf: 'lost-block' },
  'file-discarded': { words: 'settings are ignored', severities: ['error', 'warning'] },
  'file-unreadable': { words: 'file unreadable', severities: ['warning'] },
  'hook-untrusted': { words: 'not trusted by Codex', severities: ['error', 'warning'] },
  'hooks-disabled': { words: 'hooks disabled', severities: ['error'] },
  'if-cannot-match': { words: 'condition cannot match', severities: ['error'], neverMatches: true },
  'ignored-option': { words: 'ignored option', severities: ['note'] },
  'matcher-cannot-match': { words: 'matcher cannot match', severities: ['error', 'warning'], neverMatches: true },
  'misplaced-event': { words: 'entry is misplaced', severities: ['error'] },
  'missing-feature': { words: 'needs what this machine lacks', severities: ['warning'] },
  'missing-program': { words: 'needs a missing program', severities: ['warning'] },
  'missing-script': { words: 'script is missing', severities: ['error'], explains: 'failure' },
  'no-effect': { words: 'answer misses its aim', severities: ['warning'], symptomOf: 'lost-block' },
  'no-shebang': { words: 'has no #! line', severities: ['error'], explains: 'failure' },
  'not-executable': { words: 'not executable', severities: ['error', 'warning'], explains: 'failure' },
  'opens-stream': { words: 'opens /dev streams', severities: ['warning', 'note'] },
  'powershell-unguarded': { words: 'misses PowerShell', severities: ['warning'] },
  'reason-on-stdout': { words: 'reason is lost', severities: ['warning'] },
  'relative-path': { words: 'path is relative', severities: ['warning'] },
  'shell-bypass': { words: 'shell bypass', severities: ['note'] },
  'slow-launcher': { words: 'slow to start', severities: ['warning', 'note'] },
  'stale-transcript': { words: 'stale transcript', severities: ['note'] },
  'starts-claude': { words: 'may start itself', severities: ['warning', 'note'] },
  'stop-loop-risk': { words: 'stop loop risk', severities: ['note'] },
  'stray-hooks-file': { words: 'in the wrong file', severities: ['error', 'note'] },
  'timeout-units': { words: 'timeout is mistaken', severities: ['warning'] },
  'unknown-event': { words: 'unknown event', severities: ['error', 'warning'] },
  'unknown-field': { words: 'reads a field that is not sent', severities: ['warning', 'note'] },
  'unquoted-path': { words: 'path needs quotes', severities: ['error', 'note'], explains: 'failure' },
  'unset-variable': { words: 'reads an unset variable', severities: ['error', 'warning', 'note'], explains: 'failure' },
  'unsupported-type': { words: 'wrong type for its event', severities: ['error'] },
  'untracked-script': { words: 'script is not committed', severities: ['warning', 'note'] },
  'unused-script': { words: 'unused script', severities: ['note'] },
  'unwrapped-twin': { words: 'runs twice', severities: ['error'], stillRuns: true },
  'verdict-shape': { words: 'answer is ignored', severities: ['warning'] },
  'windows-path': { words: 'has a Windows path', severities: ['error'], explains: 'failure' },
  'worktree-differs': { words: 'missing from a worktree', severities: ['warning'] },
  'wrapper-differs': { words: 'is changed by its wrapper', severities: ['error', 'warning'], stillRuns: true },
} as const satisfies Record<string, Omit<FindingDefinition, 'kind'>>

export type SettingsKind = keyof typeof DEFINITIONS
export type SeverityOf<Kind extends SettingsKind> = (typeof DEFINITIONS)[Kind]['severities'][number]

/** What `doctor` can find. Its rules run on the agent's machine and the server shows the result, so both read this. */
export const SETTINGS_FINDINGS = Object.fromEntries(
  Object.entries(DEFINITIONS).map(([kind, definition]): [string, FindingDefinition] => [kind, { kind, ...definition }]),
) as Record<SettingsKind, FindingDefinition<SettingsKind>>
