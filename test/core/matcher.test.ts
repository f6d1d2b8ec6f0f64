import { Script } from 'node:vm'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ifMatches, matcherMatches } from '@/core/agents/claude-code/matcher'

test.each([undefined, '', '*', 'Bash', 'Edit|Bash', 'Edit, Bash', 'Bash|', 'Bas.', '^Ba', 'Bash*', '^(?!Read)'])(
  '%j matches Bash',
  (matcher) => expect(matcherMatches(matcher, 'PreToolUse', 'Bash')).toBe(true),
)

test.each(['bash', 'Bas', 'Bash(touch *)', '(', 'Monitor', '^(?!Bash)'])('%j does not match Bash', (matcher) =>
  expect(matcherMatches(matcher, 'PreToolUse', 'Bash')).toBe(false),
)

test('Task matches the Agent tool, a server needs a pattern, and Stop ignores matchers', () => {
  expect(matcherMatches('Task', 'PreToolUse', 'Agent')).toBe(true)
  expect(matcherMatches('mcp__mail', 'PreToolUse', 'mcp__mail__send')).toBe(false)
  expect(matcherMatches('mcp__mail__.*', 'PreToolUse', 'mcp__mail__send')).toBe(true)
  expect(matcherMatches('Bash', 'Stop', null)).toBe(true)
})

test('a pattern that backtracks without end matches nothing', () => {
  expect(matcherMatches('^(a+)+$', 'PreToolUse', `${'a'.repeat(80)}!`)).toBe(false)
})

test('a stall costs a sound pattern nothing, and two in a row cost it half a minute', () => {
  const stall = () => {
    throw Object.assign(new Error('Timed out'), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' })
  }
  const run = vi.spyOn(Script.prototype, 'runInContext').mockImplementationOnce(stall)
  onTestFinished(() => void vi.useRealTimers())
  expect(matcherMatches('^Wri.e', 'PreToolUse', 'Write')).toBe(true)

  run.mockImplementationOnce(stall).mockImplementationOnce(stall)
  expect(matcherMatches('^Ed.t', 'PreToolUse', 'Edit')).toBe(false)
  expect(matcherMatches('^Ed.t', 'PreToolUse', 'Edit')).toBe(false)
  vi.setSystemTime(Date.now() + 30_000)
  expect(matcherMatches('^Ed.t', 'PreToolUse', 'Edit')).toBe(true)
})

const call = (tool_name: string, tool_input: object) => ({
  hook_event_name: 'PreToolUse',
  cwd: '/shop',
  tool_name,
  tool_input,
})

test.each([
  ['Bash(git *)', call('Bash', { command: 'cd a && CI=1 git push' }), true],
  ['Bash(git *)', call('Bash', { command: 'echo "git push"' }), false],
  ['Bash(ls:*)', call('Bash', { command: 'ls' }), true],
  ['Bash(ls *)', call('Bash', { command: 'lsof' }), false],
  ['Bash(git * main)', call('Bash', { command: 'git push origin main' }), true],
  ['Edit|Bash', call('Bash', { command: 'ls' }), false],
  ['Write(*.ts)', call('Write', { file_path: '/shop/src/a/b.ts' }), true],
  ['Edit(*.ts)', call('Write', { file_path: '/shop/src/a/b.ts' }), false],
  ['Write(src/**)', call('Write', { file_path: '/shop/src/a/b.ts' }), true],
  ['Write(a/**)', call('Write', { file_path: '/shop/src/a/b.ts' }), false],
  ['WebFetch(domain:example.com)', call('WebFetch', { url: 'https://example.com/a' }), true],
  ['Bash', { hook_event_name: 'Stop' }, false],
  [undefined, { hook_event_name: 'Stop' }, true],
])('if %j on %j is %j', (rule, input, expected) => expect(ifMatches(rule, input)).toBe(expected))

// Each row is what Claude Code 2.1.358 did: whether it started `Bash(git push *)`, and `Bash(git *)`.
test.each([
  ['timeout 5 git push', true, true],
  ['timeout -s KILL 5s git push x', true, true],
  ['nice -n 5 git push', true, true],
  ['env A=1 git push', true, true],
  ['command git push', true, true],
  ['echo a | xargs git push', true, true],
  ['for i in 1; do git push; done', true, true],
  ['git $(echo push)', true, true],
  ['{ echo a; }', true, true],
  ['f() { echo a; }', true, true],
  ['case a in a) echo;; esac', true, true],
  ['echo {a,b}', true, true],
  ['echo $(date)', true, false],
  ['echo "$(date)"', true, false],
  ['echo `date`', true, false],
  ['git -C . push', false, true],
  [`git commit -m "$(cat <<'EOF'\nhi\nEOF\n)"`, false, true],
  ['timeout 5 ls', false, false],
  ['for i in 1; do echo a; done', false, false],
  ['bash -c "git push"', false, false],
  ['/usr/bin/git push', false, false],
  ["echo '$(date)'", false, false],
  ['echo "a $(date)"', false, false],
  ['echo $((1+1))', false, false],
  ['echo $HOME', false, false],
  ['echo $FOO', true, false],
  ['echo "$FOO"', true, true],
  ['echo "a $FOO"', true, true],
  ['echo a$FOO', true, true],
  ['echo ${FOO}', true, true],
  ['echo "${FOO:-a}"', true, true],
  ["echo '$FOO'", false, false],
  ['echo \\$FOO', false, false],
  ['$FOO', true, true],
  ['$FOO push', true, true],
  ['git $FOO', true, true],
  ['git log $FOO', true, true],
  ['git log "$FOO"', true, true],
  ['FOO=a; echo $FOO', false, false],
  ['FOO=a && echo "$FOO"', false, false],
  ['FOO=$(date); echo $FOO', true, true],
  ['FOO=$(date); echo "a $FOO"', false, false],
  ['FOO=a echo $FOO', true, true],
  ['export FOO=a; echo $FOO', false, false],
  ['A=$FOO echo a', true, true],
  ['A=$FOO', true, true],
  ['for i in 1; do echo $i; done', true, true],
  ['for i in 1; do echo "a $i"; done', true, true],
  ['echo $?', true, false],
  ['echo "a $?"', false, false],
  ['echo $1', true, false],
  ['echo $$', true, false],
  ['echo $PWD', true, false],
  ['echo "$PWD"', true, true],
  ['echo "a $PWD"', false, false],
  ['echo $USER', true, false],
  ['echo "a $USER"', false, false],
  ['echo $PATH', true, false],
  ['echo "$HOME/a"', false, false],
  ['echo ${HOME}', true, true],
  ['echo $HOME/a', false, false],
  ['echo a > "$FOO"x', true, true],
  ['cat <(echo a)', true, true],
  ['echo a | tee >(cat)', true, true],
  ['cat < <(echo a)', true, true],
  ['echo "<(a)"', false, false],
  ['(echo a)', false, false],
  ['cat <<EOF\nhi\nEOF', true, true],
  ['cat <<EOF\n$FOO\nEOF', true, true],
  ["cat <<'EOF'\n$FOO\nEOF", false, false],
  ['cat <<"EOF"\nhi\nEOF', false, false],
  ['cat <<\\EOF\nhi\nEOF', false, false],
  ['cat <<-EOF\nhi\nEOF', true, true],
  ['cat <<< hi', false, false],
  ['cat <<< "$FOO"', true, true],
  ['echo "$(cat <<EOF\nhi\nEOF\n)"', true, true],
  ['echo "a $"', false, false],
  ['echo a$(date)', true, false],
  ['echo "<<EOF"', false, false],
  ['echo a # $FOO', false, false],
  ['echo hi | while read l; do echo "a $l"; done', false, false],
  ['echo $FOO; ls', true, true],
  ['ls; echo $?', true, true],
  ['ls && echo $PWD', true, true],
  ['echo a$?', true, true],
  ['echo $PWD/a', true, true],
  ['echo "$PWD/a"', false, false],
  ['echo $FOO/a', true, true],
  ['echo $FOO | cat', true, true],
  ['echo $FOO > a', true, true],
  ['P=push; git $P', true, true],
  ['P=log; git $P', false, true],
  ['FOO="a b"; echo $FOO', true, true],
  ['FOO="a b"; echo "$FOO"', false, false],
  ['echo $(date); ls', true, true],
  ['FOO=$(date)', false, false],
  ['FOO=$(date); echo "$FOO"', true, true],
  ['echo "$HOME"', false, false],
  ['echo "$?"', true, true],
  ['ls $PWD', true, false],
  ['echo "a $TMPDIR"', false, false],
  ['echo "a $EDITOR"', true, true],
  ['echo "a $1"', true, true],
  ['echo "a $@"', true, true],
  ['echo "a $#"', false, false],
  ['echo "a $!"', false, false],
  ['echo "a $0"', true, true],
])('%j starts a hook for pushes: %j, and one for git: %j', (command, push, git) => {
  const starts = (rule: string) => ifMatches(rule, call('Bash', { command }))
  expect([starts('Bash(git push *)'), starts('Bash(git *)')]).toEqual([push, git])
})
