import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { buildSync } from 'esbuild'
import { scratchDir, scratchHome } from '../scratch'
import { claudeCli } from './install-cli'
import type { Script, SessionPlan } from './script'

export interface ClaudeSession {
  exitCode: number | null
  sessionId: string
  /** The CLI's stream-json output, with a `hook_response` message for each hook. */
  // biome-ignore lint/suspicious/noExplicitAny: the CLI's own messages, read loosely by tests.
  messages: any[]
  /** The new messages of each request to the model. */
  told: { thread: string; messages: unknown[] }[]
  stderr: string
  /** The folder of the transcripts. */
  transcripts: string
}

function refuseUnsafeMachine(home: string) {
  if (process.platform !== 'linux') throw new Error('These tests isolate the CLI with Linux namespaces.')
  if (existsSync('/etc/claude-code')) throw new Error("The CLI would load this machine's managed settings.")
  if (!home.startsWith(`${process.env.GATEWATCH_TEST_ROOT}/`)) throw new Error('The home must be a scratch folder.')
}

/**
 * Runs one headless session of the real Claude Code CLI against a scripted model. It has a loopback network and a
 * process table of its own, so it cannot reach a server that the test started. Its tools really run, on real files.
 */
export async function runClaude(project: string, script: Script, home = scratchHome().home): Promise<ClaudeSession> {
  refuseUnsafeMachine(home)
  const folder = scratchDir('claude')
  const [outfile, resultFile] = [join(folder, 'session.mjs'), join(folder, 'result.json')]
  buildSync({
    entryPoints: [join(import.meta.dirname, 'session.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
  })

  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user']
  const isolation = [...asRoot, '--net', '--pid', '--fork', '--mount-proc', '--kill-child']
  const plan: SessionPlan = { cli: claudeCli(), project, home, resultFile, script }
  const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' }
  const session = promisify(execFile)('unshare', [...isolation, process.execPath, outfile], { env })
  session.child.stdin?.end(JSON.stringify(plan))
  await session
  return { ...JSON.parse(readFileSync(resultFile, 'utf8')), transcripts: join(home, '.claude', 'projects') }
}
