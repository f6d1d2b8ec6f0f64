import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { flagRequestSchema } from '@/domain/flags/flag'
import { taskOf } from '@/domain/flags/flag-task'
import { raiseFlag } from '@/server/actions/flags/raise-flag'
import { flagDossier } from '@/server/read/flags/dossier'
import { repoWithGate } from '../support/gate-project'
import { scan, wired } from '../support/inventory'
import { reviewing } from '../support/review'
import { aRun, BLOCK } from '../support/runs'
import { CLI, scratchDir, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

const COMMAND = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh'
const blocked = (id, command, more = {}) => aRun({ ...BLOCK, id, input: { tool_input: { command } }, ...more })
const commandsIn = (task) => [...task.matchAll(/^```sh\n([^`]+)\n```$/gm)].map(([, lines]) => lines)

/** The task of a flag on one run in /work/shop. */
async function taskFor(run, handlers = null) {
  const { db, label } = await reviewing([blocked('one', 'ls', { repo: '/work/shop', version: 'v1', ...run })])
  if (handlers) await scan(db, 'shop', handlers)
  await label({ runIds: ['one'], label: 'wrong' })
  const request = flagRequestSchema.parse({ reason: 'Too much.', runIds: ['one'] })
  return taskOf(await flagDossier(db, await raiseFlag(db, { by: 'owner', ...request }, Date.now())))
}

describe('the task names the script in the main checkout', () => {
  test.each([
    ['/work/shop/.claude/worktrees/w/.claude/hooks/guard.sh', COMMAND],
    ['/work/shop-fix/.claude/hooks/guard.sh', COMMAND],
    ['/work/shop-fix/.claude/hooks/guard.sh', 'bash ./.claude/hooks/guard.sh'],
  ])('where %s ran as %s', async (script, command) => {
    const task = await taskFor({ script, command })
    expect(task).toContain('## Script\n\n```\n/work/shop/.claude/hooks/guard.sh\n```')
    expect(task).not.toMatch(/worktrees|shop-fix/)
  })

  test('as a scan saw it', async () => {
    const task = await taskFor({ script: '/elsewhere/guard.sh' }, [wired()])
    expect(task).toContain("cp -p '/work/shop/.claude/hooks/guard.sh' '/work/shop/.claude/hooks/guard.next.sh'")
  })

  test('but leaves the user’s own script where it is', async () => {
    const command = '~/.claude/hooks/guard.sh'
    const task = await taskFor({ command }, [wired('guard', { command, script: command, source: 'user' })])
    expect(task).toContain("cp -p ~/'.claude/hooks/guard.sh' ~/'.claude/hooks/guard.next.sh'")
    expect(task).toContain("gatewatch trial guard --command '~/.claude/hooks/guard.next.sh'")
  })
})

test.each([
  ['mod cap tool.call', ['blocks']],
  ['Decide whether this call is safe: $ARGUMENTS', ['blocks']],
  ['https://gates.example/check', ['blocks']],
  ['# plugin kit\npython3 ${CLAUDE_PLUGIN_ROOT}/guard.py', ['cases', 'test', 'replay']],
  ['activity-log.sh', ['cases', 'test']],
  [COMMAND, ['cases', 'test', 'replay', 'trial']],
])('the task for %j suggests only %j', async (command, suggested) => {
  const lines = commandsIn(await taskFor({ command })).join('\n')
  expect([...lines.matchAll(/^gatewatch (\w+)/gm)].map(([, name]) => name)).toEqual(suggested)
})

test.each(['guard.sh; touch x', '"$(touch x)"/guard.sh', 'node --import=x guard.sh'])(
  'the recorded command %s is not offered to be run',
  async (command) => {
    const lines = commandsIn(await taskFor({ command, script: '/work/shop/guard.sh' })).join('\n')
    expect(lines).toContain('--command NEW-COMMAND')
    expect(lines).not.toMatch(/touch|import/)
  },
)

test('the commands of a task, run as printed, refuse a bad fix and put a good one on trial', async () => {
  const { api, request, home } = await startServer()
  const dir = repoWithGate('! grep -q force || exit 2')
  const script = join(dir, '.claude/hooks/guard.sh')
  const ran = { repo: dir, command: COMMAND, script, version: 'v1' }
  const runs = [blocked('right', 'git push --force', ran), blocked('wrong', 'echo force', ran)]
  await api('/api/v1/runs', { runs })
  for (const { id } of runs) await api('/api/v1/labels', { runIds: [id], label: id })
  const { id, gateId } = await api('/api/v1/flags', { reason: 'It blocks echo.', runIds: ['wrong'] })
  await api(`/api/v1/gates/${gateId}`, { name: "Zoë's rules" }, 'PATCH')
  const task = await (await request(`/api/v1/flags/${id}/task`)).text()
  expect(task).toMatch(/labelled wrong\n[^#]+echo force[^#]+## Labelled right.*\n\n###[^#]+git push --force/)

  const bin = writeFiles(scratchDir(), { gatewatch: `#!/bin/sh\nexec '${process.execPath}' '${CLI}' "$@"\n` })
  const env = { ...home.env, PATH: `${bin}:${home.env.PATH}` }
  const sh = (lines, cwd = dir) => promisify(execFile)('sh', ['-ec', lines], { cwd, env })
  const [setUp, proof, trial] = commandsIn(task)
  const live = readFileSync(script, 'utf8')
  await sh(setUp, home.home)
  expect(existsSync(join(dir, '.claude/hooks/guard.next.sh'))).toBe(true)
  const codesWith = (body) => {
    writeFiles(dir, { '.claude/hooks/guard.next.sh': `#!/bin/sh\n${body}\n` })
    return Promise.all(
      proof.split('\n').map((line) =>
        sh(line).then(
          () => 0,
          ({ code }) => code,
        ),
      ),
    )
  }
  expect(await codesWith('exit 0')).toEqual([1, 1])
  expect(await codesWith('! grep -q "push --force" || exit 2')).toEqual([0, 0])
  expect((await api('/api/v1/tests')).gates).toMatchObject([{ status: 'untested' }])

  await sh(trial)
  expect(readFileSync(join(dir, '.claude/settings.json'), 'utf8')).toContain('guard.next.sh')
  expect(readFileSync(script, 'utf8')).toBe(live)
})
