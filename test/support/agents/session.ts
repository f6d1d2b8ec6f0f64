import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { enterSandbox } from '../enter-sandbox'
import { startMockApi } from './mock-api'
import type { AgentSession, SessionPlan } from './script'

const PORT = 8787
const URL = `http://127.0.0.1:${PORT}`
const KEY = 'dummy-key-for-the-mock'
const LIMIT_MS = 100_000
const LINGER_MS = 200

const { plan, path, folders } = enterSandbox<SessionPlan>()
const { agent, cli, project, home, cache, script, resultFile } = plan
const told = await startMockApi(agent, script.commands, PORT)
const session: AgentSession = { exitCode: null, told, trust: [], stderr: '' }

function start(args: string[], variables: Record<string, string>) {
  const env = { PATH: path, ...folders, XDG_CACHE_HOME: cache, ...variables }
  const child = spawn(cli, args, { cwd: project, env, timeout: LIMIT_MS, killSignal: 'SIGKILL' })
  child.stderr.on('data', (chunk) => (session.stderr += chunk))
  const exited = once(child, 'exit')
  const finish = async () => {
    child.stdin.end()
    child.stdout.resume()
    session.exitCode = (await exited)[0]
  }
  return { child, finish }
}

/** A file that is there is kept: Codex saves its trust in it. */
function configure(name: string, text: string) {
  const file = join(home, name)
  mkdirSync(dirname(file), { recursive: true })
  if (!existsSync(file)) writeFileSync(file, text)
}

/** Asks Codex's app server what its /hooks screen does, and answers as the user would there. */
async function reviewHooks() {
  const { child, finish } = start(['app-server'], { MOCK_API_KEY: KEY })
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  const call = async (method: string, params: object) => {
    child.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`)
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value)
      if (error) throw new Error(error.message)
      if (id === method) return result
    }
  }
  await call('initialize', { clientInfo: { name: 'tests', version: '1' } })
  const [{ hooks }] = (await call('hooks/list', { cwds: [project] })).data
  session.trust = hooks.map(({ trustStatus }) => trustStatus)
  if (script.trustsHooks) {
    const value = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]))
    await call('config/batchWrite', { edits: [{ keyPath: 'hooks.state', mergeStrategy: 'upsert', value }] })
  }
  await finish()
}

const SESSIONS = {
  async codex() {
    const config = `model = "mock-model"
model_provider = "mock"
sandbox_mode = "danger-full-access"
check_for_update_on_startup = false
[model_providers.mock]
name = "mock"
base_url = "${URL}/v1"
env_key = "MOCK_API_KEY"
wire_api = "responses"
[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`
    configure('.codex/config.toml', config)
    await reviewHooks()
    await start(['exec', '--skip-git-repo-check', 'Go.'], { MOCK_API_KEY: KEY }).finish()
  },
  copilot: () =>
    start(['--prompt', 'Go.'], {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${URL}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'mock-model',
      // This also trusts the folder, without which its hooks are not loaded.
      COPILOT_ALLOW_ALL: 'true',
    }).finish(),
  gemini() {
    const settings = {
      security: { auth: { selectedType: 'gemini-api-key' } },
      general: { enableAutoUpdate: false },
      privacy: { usageStatisticsEnabled: false },
    }
    configure('.gemini/settings.json', JSON.stringify(settings))
    const variables = { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: URL, GEMINI_CLI_TRUST_WORKSPACE: 'true' }
    return start(['--prompt', 'Go.', '--model', 'gemini-2.5-flash', '--approval-mode', 'yolo'], variables).finish()
  },
}

await SESSIONS[agent]()
await sleep(LINGER_MS)
writeFileSync(resultFile, JSON.stringify(session))
process.exit()
