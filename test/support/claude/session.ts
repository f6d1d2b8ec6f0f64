import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { enterSandbox } from '../enter-sandbox'
import { startMockApi } from './mock-api'
import type { SessionPlan } from './script'

const PORT = 8787
const LIMIT_MS = 100_000
const LINGER_MS = 200

const { plan, path, folders } = enterSandbox<SessionPlan>()
const { cli, project, resultFile, script } = plan

// The namespace has its own mounts, as it needs for its own /proc.
if (script.sh) execFileSync('mount', ['--bind', script.sh, '/bin/sh'])

const env = {
  PATH: path,
  ...script.env,
  ...folders,
  CLAUDE_CODE_TMPDIR: folders.TMPDIR,
  ANTHROPIC_BASE_URL: `http://127.0.0.1:${PORT}`,
  ANTHROPIC_API_KEY: 'dummy-key-for-the-mock',
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  DISABLE_AUTOUPDATER: '1',
}
const args = [
  ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose', '--include-hook-events'],
  ...['--permission-mode', script.permissionMode ?? 'default'],
  ...(script.allowedTools ? ['--allowedTools', script.allowedTools.join(',')] : []),
  ...(script.args ?? []),
]

async function startSidecar(sidecarArgs: string[]) {
  const child = spawn(process.execPath, sidecarArgs, {
    env: { PATH: path, ...folders },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close')
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => String(chunk).includes('http://') && resolve(null))
    closed.then(() => reject(new Error('The sidecar ended.')))
  })
  return () => child.kill() && closed
}

const stopSidecar = script.sidecar && (await startSidecar(script.sidecar))
const told = await startMockApi(script, PORT)
const claude = spawn(cli, args, { cwd: project, env, timeout: LIMIT_MS, killSignal: 'SIGKILL' })
const exited = once(claude, 'exit')
const stderr = text(claude.stderr)
// The CLI may exit before it reads a prompt.
claude.stdin.on('error', () => {})

const prompts = [...(script.prompts ?? ['Go.'])]
async function typeNextPrompt() {
  for (let content = prompts.shift(); content !== undefined; content = prompts.shift()) {
    if (typeof content === 'string') {
      return claude.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content } })}\n`)
    }
    if ('write' in content) writeFileSync(join(project, content.write), content.text)
    else while (!existsSync(join(project, content.awaits))) await sleep(10)
  }
  claude.stdin.end()
}

const messages: { type: string; session_id?: string }[] = []
createInterface({ input: claude.stdout }).on('line', (line) => {
  if (!line.startsWith('{')) return
  messages.push(JSON.parse(line))
  if (messages.at(-1)?.type === 'result') typeNextPrompt()
})
typeNextPrompt()

const [exitCode] = await exited
await sleep(LINGER_MS)
if (script.afterwards) execFileSync(script.afterwards, { cwd: project, env })
await stopSidecar?.()
const sessionId = messages.findLast((message) => message.session_id)?.session_id
const result = { exitCode, sessionId, messages, told, stderr: await Promise.race([stderr, sleep(LINGER_MS, '')]) }
writeFileSync(resultFile, JSON.stringify(result))
process.exit()
