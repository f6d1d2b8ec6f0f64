import { describe, expect, it } from 'vitest'
import { attemptOf } from '@/domain/attempt'
import { pointedWords } from '@/domain/review/pointed-words'

const call = (tool_name: string, tool_input: unknown, more = {}) =>
  attemptOf({ hook_event_name: 'PreToolUse', tool_name, tool_input, ...more })

const PATCH = `*** Begin Patch
*** Update File: a.ts
*** Move to: b.ts
@@
 keep
-old
+new
*** Add File: c.md
+# Title
*** Delete File: d.txt
*** End Patch`

describe('an attempt', () => {
  it('has each change of a MultiEdit', () => {
    const edits = [
      { old_string: 'a', new_string: 'b' },
      { old_string: 'c', new_string: '' },
    ]
    expect(call('MultiEdit', { file_path: '/x.ts', edits })).toMatchObject({
      edits: [
        { file: '/x.ts', before: 'a', after: 'b' },
        { file: '/x.ts', before: 'c', after: '' },
      ],
      details: [],
    })
  })

  it.each([
    ['Codex', { command: PATCH }],
    ['Copilot', PATCH],
  ])('has each file of a patch from %s', (_, input) => {
    expect(call('apply_patch', input).edits).toEqual([
      { file: 'a.ts (moved to b.ts)', before: 'keep\nold', after: 'keep\nnew' },
      { file: 'c.md', before: '', after: '# Title' },
      { file: 'd.txt (deleted)', before: '', after: '' },
    ])
  })

  it.each(['mcp__tracker__create', 'mcp_tracker_create'])(
    'has every argument of %s, whatever they are called',
    (tool) => {
      expect(call(tool, { description: 'Broken', command: 'close', content: 'Hi', labels: ['p0'] })).toMatchObject({
        form: 'call',
        edits: [],
        details: [
          { name: 'description', value: 'Broken' },
          { name: 'command', value: 'close' },
          { name: 'content', value: 'Hi' },
          { name: 'labels', value: '[\n  "p0"\n]' },
        ],
      })
    },
  )

  it('has a command with its options, and not its description', () => {
    expect(call('run_shell_command', { command: 'ls', description: 'List', dir_path: '/etc' })).toMatchObject({
      form: 'command',
      text: 'ls',
      details: [{ name: 'dir_path', value: '/etc' }],
    })
  })

  it('has a subagent’s whole brief', () => {
    expect(call('Agent', { description: 'Tidy', prompt: 'Delete the backups.' }).details[1].value).toBe(
      'Delete the backups.',
    )
  })

  it('has what a tool gave back, except for an edit', () => {
    expect(call('Bash', { command: 'env' }, { tool_response: { stdout: 'A=1', stderr: '' } }).result).toBe('A=1')
    expect(call('Bash', { command: 'env' }).result).toBe('')
    expect(call('Write', { file_path: '/x', content: 'y' }, { tool_response: { content: 'y' } }).result).toBe('')
  })
})

it.each([
  ['git push --force origin', 'Force pushes are not allowed.', ['force', 'push']],
  ['rm -rf build && ls', 'Do not run `rm -rf` here.', ['rm -rf', 'rm', 'rf']],
  ['echo 本番を消す', '「本番」は禁止です', ['本番']],
  ['git status', 'Blocked: git status', []],
  ['echo the enforcer is in', 'The force is not allowed in here.', []],
])('in `%s`, “%s” points to %j', (command, reason, words) => {
  expect(pointedWords(call('Bash', { command }), reason)).toEqual(words)
})
