import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll } from 'vitest'

// Runs before every test file, so that no test can reach the developer's own Gatewatch state, or any agent's.
for (const name of Object.keys(process.env)) {
  if (/^(CLAUDE|ANTHROPIC|CODEX_|COPILOT_|GEMINI_|GATEWATCH_(?!TEST_)|XDG_|GIT_)/.test(name)) delete process.env[name]
}
// Libraries and agents behave otherwise on a build server. A test that is about that sets the variable itself.
delete process.env.CI
// The tests act as the owner, even where a coding agent started them.
Object.defineProperty(process, 'ppid', { get: () => 0, configurable: true })
const root = realpathSync(mkdtempSync(join(tmpdir(), 'gatewatch-test-')))
process.env.GATEWATCH_TEST_ROOT = root
process.env.HOME = join(root, 'home')
process.env.CLAUDE_CONFIG_DIR = join(root, 'home', '.claude')
process.env.GATEWATCH_MANAGED_SETTINGS_DIR = join(root, 'managed')
process.env.TZ = 'UTC'

afterAll(() => rmSync(root, { recursive: true, force: true, maxRetries: 5 }))
