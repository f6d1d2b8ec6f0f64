import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { runInSandbox } from '../sandbox'
import { PROJECT_ROOT } from '../scratch'
import type { AgentName, AgentSession, Script, SessionPlan } from './script'

const CLIS = {
  codex: { name: '@openai/codex', version: '0.177.4', systemConfig: '/etc/codex' },
  copilot: { name: '@github/copilot', version: '1.0.102', systemConfig: '/etc/github-copilot' },
  gemini: { name: '@google/gemini-cli', version: '0.72.0', systemConfig: '/etc/gemini-cli' },
}
const CACHE = join(PROJECT_ROOT, 'node_modules', '.cache', 'agents')

/** The path of the CLI, installed on first use. */
function cliOf(agent: AgentName) {
  const { name, version } = CLIS[agent]
  const folder = join(CACHE, `${agent}-${version}`)
  if (!existsSync(folder)) {
    mkdirSync(CACHE, { recursive: true })
    const staging = mkdtempSync(join(CACHE, 'staging-'))
    try {
      const options = ['--prefix', staging, '--ignore-scripts', '--no-audit', '--no-fund']
      execFileSync('npm', ['install', ...options, `${name}@${version}`], { cwd: staging })
      renameSync(staging, folder)
    } finally {
      rmSync(staging, { recursive: true, force: true })
    }
  }
  return join(folder, 'node_modules', '.bin', agent)
}

/** Runs one headless session of a real CLI in a sandbox, against a scripted model. Its tools really run. */
export function runAgent(agent: AgentName, project: string, home: string, script: Script): Promise<AgentSession> {
  const cache = join(process.env.GATEWATCH_TEST_ROOT as string, 'cache')
  const plan: SessionPlan = { agent, cli: cliOf(agent), project, home, cache, script }
  return runInSandbox(join(import.meta.dirname, 'session.ts'), plan, CLIS[agent].systemConfig)
}
