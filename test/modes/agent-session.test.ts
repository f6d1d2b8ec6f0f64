import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { agentRunBy, fromPs, refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { scratchDir, writeFiles } from '../support/scratch'

afterEach(() => {
  vi.unstubAllEnvs()
  Object.defineProperty(process, 'ppid', { get: () => 0 })
})

test('the owner is not refused', () => {
  vi.stubEnv('CLAUDE_CONFIG_DIR', '/home/user/.claude')
  vi.stubEnv('CODEX_HOME', '/home/user/.codex')
  expect(() => refuseInAgentSession('pause a gate')).not.toThrow()
})

test.each([
  ['CLAUDECODE', 'Claude Code'],
  ['CLAUDE_CODE_SESSION_ID', 'Claude Code'],
  ['COPILOT_CLI', 'Copilot CLI'],
  ['CODEX_THREAD_ID', 'Codex'],
  ['GEMINI_CLI', 'Gemini CLI'],
])('%s marks a session of %s', (variable, label) => {
  vi.stubEnv(variable, '1')
  expect(() => refuseInAgentSession('pause a gate')).toThrow(
    `An agent may not pause a gate, and this is a session of ${label} (${variable} is set).`,
  )
})

test.each([
  [['claude'], 'claude-code'],
  [['claude fix the bug'], 'claude-code'],
  [['/home/user/.local/share/claude/versions/2.1.358', '-p'], 'claude-code'],
  [['node', '/app/node_modules/@anthropic-ai/claude-agent-sdk/cli.js'], 'claude-code'],
  [['/opt/vendor/bin/codex', 'exec'], 'codex'],
  [['node', '/usr/local/bin/copilot'], 'copilot'],
  [['/usr/bin/node', '--max-old-space-size=12050', '/opt/my tools/.bin/gemini'], 'gemini'],
  [['/home/claude/bin/zsh'], undefined],
  [['sshd: claude@pts/0'], undefined],
  [['tmux', 'new', '-s', 'claude'], undefined],
  [['sudo', '-u', 'claude', 'bash'], undefined],
  [['node', '/work/gemini/build.js'], undefined],
  [['/usr/bin/claude-monitor'], undefined],
  [[''], undefined],
])('%j is %s', (words, agent) => {
  expect(agentRunBy(words)).toBe(agent)
})

test('an agent some way up is found with no variable set, through /proc and through ps', async () => {
  const script = `require('child_process').spawn('/bin/sh', ['-c', 'echo $$; read line'], { stdio: 'inherit' })`
  const folder = writeFiles(scratchDir('my tools'), { gemini: script })
  const agent = spawn(process.execPath, [join(folder, 'gemini')], { env: {} })
  onTestFinished(() => void agent.stdin.end())
  const shell = Number((await once(createInterface(agent.stdout), 'line'))[0])

  Object.defineProperty(process, 'ppid', { get: () => shell })
  expect(() => refuseInAgentSession('pause a gate')).toThrow(`Gemini CLI (it runs under process ${agent.pid})`)
  expect(fromPs(shell)?.parent).toBe(agent.pid)
  expect(agentRunBy(fromPs(agent.pid as number)?.words ?? [])).toBe('gemini')
})
