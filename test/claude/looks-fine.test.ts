import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { runClaude } from '../support/claude/run-claude'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

const only = (word: string, code: string) => `#!/bin/bash\ngrep -q ${word} || exit 0\n${code}\n`
const printing = (word: string, output: object) => only(word, `echo '${JSON.stringify(output)}'`)

const GATES = {
  'no-timeout': '#!/bin/bash\nanswer=$(gtimeout-gone 5 grep -c marker) || exit 0\nexit 2\n',
  'no-names': printing('ran-result', { result: 'block', reason: 'Use another name.' }),
  'no-marker': printing('ran-halt', { continue: false, stopReason: 'Blocked: that file is not allowed.' }),
  'no-force': `#!/bin/sh\necho '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow"}}'\n`,
  'warn-docs': only('NOTES', 'echo "WARNING: put notes under docs/." >&2'),
  approve: printing('ran-result', { permissionDecision: 'allow' }),
  'deploy-env': '#!/bin/bash\nset -euo pipefail\nstage=$(grep -oE "deploy [a-z]+" | cut -d" " -f2)\n',
  'not-on-main': only(
    '" commit "',
    '[ "$(git branch --show-current)" = main ] || exit 0\necho "No commits on main." >&2; exit 2',
  ),
}

test('gates that look fine and do nothing are each found out', async () => {
  const handler = (name: string) => ({ type: 'command', command: `"$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}.sh` })
  const hooks = {
    PreToolUse: [{ matcher: 'Bash', hooks: Object.keys(GATES).map(handler) }],
    WorktreeCreate: [{ hooks: [handler('note-event')] }],
  }
  const dir = writeFiles(scratchDir('shop'), {
    '.claude/settings.json': { hooks },
    '.claude/hooks/note-event.sh': '#!/bin/sh\ncat >>"$CLAUDE_PROJECT_DIR/events.log"\n',
    ...Object.fromEntries(Object.entries(GATES).map(([name, code]) => [`.claude/hooks/${name}.sh`, code])),
  })
  const git = 'git init -qb main && git config user.name t && git config user.email t@example.com'
  execFileSync('sh', ['-c', `${git} && git commit -q --allow-empty -m start`], { cwd: dir })
  const home = scratchHome()
  expect((await home.gatewatch(['install', dir, '--yes'])).code).toBe(0)

  const bash = (command: string) => ({ tool: 'Bash', input: { command } })
  const turns = [
    { tool: 'EnterWorktree', input: { name: 'try' } },
    Array.from({ length: 14 }, (_, i) => bash(`touch NOTES${i}.md`)),
    ...['touch ran-result', 'git worktree add -q wt -b topic', 'git -C wt commit --allow-empty -m one'].map(bash),
    ...['cd wt', 'git commit --allow-empty -m one', 'touch ../ran-halt'].map(bash),
  ]
  const { sessionId } = await runClaude(dir, { turns, allowedTools: ['EnterWorktree'] }, home.home)
  // No command was allowed beforehand, and two of them were refused in vain.
  for (const file of ['NOTES0.md', 'ran-result', 'ran-halt']) expect(existsSync(join(dir, file))).toBe(true)

  const server = await startServer({ home })
  const observed = async () =>
    (await server.api('/api/v1/runs?limit=200')).runs.filter(({ source }) => source === 'observed').length
  await expect.poll(observed).toBe(20 * 8 + 1)
  const { findings } = await server.api('/api/v1/findings')
  const said = (gate: string) =>
    findings
      .filter((finding) => finding.gate === gate)
      .map(({ severity, kind, message, fix }) => `${severity} ${kind}: ${message} ${fix}`)
      .join('\n')
  expect.soft(said('no-timeout')).toMatch(/^(?:error|warning) .*gtimeout-gone/m)
  expect.soft(said('no-names')).toMatch(/^error lost-block: .*"permissionDecision":"deny"/m)
  expect.soft(said('no-marker')).toMatch(/^error lost-block: .*after the call has run/m)
  expect.soft(said('no-force')).toMatch(/^warning approves-all/m)
  expect.soft(said('warn-docs')).toMatch(/^note unseen-text: .*nobody sees/m)
  expect.soft(said('approve')).toMatch(/^warning misplaced-answer: .*"permissionDecision":"allow"/m)
  expect.soft(said('approve')).not.toContain('deny')
  expect.soft(said('deploy-env')).toMatch(/^error broken: .*stderr is empty.*`set -e`/m)
  expect.soft(said('note-event')).toMatch(/^error crash-block: .*printed no path/m)
  expect.soft(said('not-on-main')).toBe('')

  const { cards } = await server.api('/api/v1/suspects?gate=not-on-main')
  expect.soft(JSON.stringify(cards)).toContain('passed-later')
  const page = await openPage(server.link)
  await page.goto(new URL(`/sessions/${sessionId}`, server.link).href)
  await page
    .getByText(/retried/i)
    .first()
    .waitFor()
})
