import { join } from 'node:path'
import { runInSandbox } from '../sandbox'
import { scratchHome } from '../scratch'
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

/** Runs one headless session of the real Claude Code CLI in a sandbox, against a scripted model. Its tools really run. */
export async function runClaude(project: string, script: Script, home = scratchHome().home): Promise<ClaudeSession> {
  const plan: SessionPlan = { cli: claudeCli(), project, home, script }
  const session = await runInSandbox(join(import.meta.dirname, 'session.ts'), plan, '/etc/claude-code')
  return { ...session, transcripts: join(home, '.claude', 'projects') }
}
