import { expect, test } from 'vitest'
import { flagRequestSchema } from '@/domain/flags/flag'
import { taskOf } from '@/domain/flags/flag-task'
import { conclusionOf, sharedChanges } from '@/domain/gates/before-after'
import { changesOf, deployedAt } from '@/domain/gates/deployments'
import { changeFlag, raiseFlag } from '@/server/actions/flags/raise-flag'
import { mergeGates } from '@/server/actions/gates/edit-gate'
import { undoLabels } from '@/server/actions/review/labels'
import { readCoverage } from '@/server/read/coverage/read-coverage'
import { flagDossier } from '@/server/read/flags/dossier'
import { findFlag } from '@/server/read/flags/flags'
import { listDeployments } from '@/server/read/gates/deployments'
import { effectOf } from '@/server/read/gates/effects'
import { scan, wired } from '../support/inventory'
import { reviewing } from '../support/review'
import { BLOCK, HOUR, lastMonth, manyRuns } from '../support/runs'

const NOW = Date.now()

/** The ids are `repo hours n`, blocks first. */
function ran(repo: string, version: string | null, hoursAgo: number, blocks: number, runs = 40, rest = {}) {
  return manyRuns(runs, (i) => ({
    id: `${repo} ${hoursAgo} ${i}`,
    startedAt: NOW - hoursAgo * HOUR + i,
    version,
    input: { cwd: `/home/user/${repo}`, session_id: `${repo} ${hoursAgo}` },
    ...(i < blocks && BLOCK),
    ...rest,
  }))
}

async function history(...batches) {
  const owner = await reviewing(batches.flat())
  const { db } = owner
  const deployments = () => listDeployments(db)
  return {
    ...owner,
    deployments,
    async effects() {
      const all = await deployments()
      const changes = sharedChanges(changesOf(all))
      return Promise.all(changes.map(async (change) => ({ change, ...(await effectOf(db, change, all)) })))
    },
    raise: (runId: string, hoursAgo: number) =>
      raiseFlag(
        db,
        { by: 'owner', ...flagRequestSchema.parse({ reason: 'x', runIds: [runId] }) },
        NOW - hoursAgo * HOUR,
      ),
    fix: (hoursAgo: number) => changeFlag(db, 1, { status: 'fixed', by: 'owner' }, NOW - hoursAgo * HOUR),
    flag: () => findFlag(db, 1),
    dossier: async () => flagDossier(db, await findFlag(db, 1)),
  }
}

const counts = (fires: number, runs = 40) => ({ fires, runs })

test.each(['b', 'c'])('a flag compares its own repo with itself, though another later moves to %s', async (version) => {
  const { raise, send, dossier } = await history(ran('shop', 'a', 9, 20), ran('web', 'a', 9, 2))
  await raise('shop 9 0', 8)
  await send([...ran('shop', 'b', 7, 30), ...ran('web', version, 5, 2)])
  expect(await dossier()).toMatchObject({ before: { figures: counts(20) }, after: { figures: counts(30) } })
  expect(taskOf(await dossier())).toContain('v2 in shop: 75.0% (30 of 40 runs')
})

test('a change is summed only over the repos that made it, and a sum that no repo bears out is not told', async () => {
  const { effects } = await history(
    [...ran('shop', 'a', 9, 20), ...ran('web', 'a', 9, 2), ...ran('api', 'a', 9, 40)],
    [...ran('shop', 'b', 7, 30), ...ran('web', 'b', 5, 24, 400)],
  )
  const [effect, ...others] = await effects()
  expect(others).toEqual([])
  expect(effect).toMatchObject({ change: { repos: ['shop', 'web'] }, before: counts(22, 80), after: counts(54, 440) })
  expect(conclusionOf(effect, effect.change)).toBe('The effect differs from repo to repo.')
})

test.each([0.001, 48])(
  'a revert is a change with runs of its own, and a flag notices it (%d hours apart)',
  async (gap) => {
    const { effects, raise, dossier } = await history(
      ran('shop', 'a', 1 + 2 * gap, 2),
      ran('shop', 'b', 1 + gap, 30),
      ran('shop', 'a', 1, 4),
    )
    const told = await effects()
    expect(told).toMatchObject([
      { change: { isRevert: false }, before: counts(2), after: counts(30) },
      { change: { isRevert: true }, before: counts(30), after: counts(4) },
    ])
    expect(told.map((each) => conclusionOf(each, each.change))).toEqual([
      'It fired more often after that.',
      'It fires less often now.',
    ])
    await raise(`shop ${1 + gap} 0`, 0)
    expect(await dossier()).toMatchObject({ before: { name: 'v2' }, after: { name: 'v1', figures: counts(4) } })
  },
)

test('a flag on a run of unknown version compares that history with the first observed version', async () => {
  const { raise, dossier } = await history(ran('shop', null, 90, 20), ran('shop', 'a', 5, 2))
  await raise('shop 90 0', 1)
  expect(await dossier()).toMatchObject({
    before: { name: 'unknown version', figures: counts(20) },
    after: { name: 'v1', figures: counts(2) },
  })
})

test('a run whose script was edited before it shipped invents no version', async () => {
  const { effects } = await history(ran('shop', 'a', 9, 2), ran('shop', null, 8, 0, 1), ran('shop', 'b', 7, 2))
  expect(await effects()).toMatchObject([{ change: { before: 'a', after: 'b' } }])
})

test('two worktrees that take turns are two current versions and no change', async () => {
  const tree = { input: { cwd: '/home/user/shop/.claude/worktrees/w' } }
  const turns = [9, 7, 5].flatMap((hours) => [ran('shop', 'a', hours, 0), ran('shop', 'b', hours - 1, 0, 40, tree)])
  const { effects, deployments } = await history(...turns)
  expect(await effects()).toEqual([])
  expect(deployedAt(await deployments()).map(({ version }) => version)).toEqual(['a', 'b'])
})

test('merging two live commands is no change, and closes no error', async () => {
  const failing = { command: 'old.sh', exitCode: 127 }
  const { db, effects, findings } = await history(ran('shop', 'a', 9, 0, 40, failing), ran('shop', 'b', 5, 0))
  await mergeGates(db, 1, 2)
  expect(await effects()).toEqual([])
  expect(await findings()).toMatchObject([{ kind: 'broken', gate: 'guard' }])
})

test('repos that still run a version that was flagged and replaced elsewhere are a finding, until they follow', async () => {
  const { raise, send, findings } = await history(...['shop', 'web', 'api'].map((repo) => ran(repo, 'a', 9, 4)))
  const behind = async () => (await findings()).filter(({ kind }) => kind === 'left-behind')
  await send(ran('shop', 'b', 7, 4))
  expect(await behind()).toEqual([])
  await raise('shop 9 0', 6)
  const since = new Date(NOW - 6 * HOUR).toISOString()
  expect(await behind()).toMatchObject([{ severity: 'warning', repos: ['api', 'web'], since }])
  await send([...ran('web', 'b', 5, 4), ...ran('api', 'b', 5, 4)])
  expect(await behind()).toEqual([])
})

test('after a fix in one repo, Coverage shows that one working and marks those with the bad script', async () => {
  const repos = ['api', 'blog', 'shop', 'web']
  const { db } = await history(...repos.map((repo) => ran(repo, 'a', 9, 18)), ran('shop', 'b', 7, 1))
  for (const repo of repos) {
    await scan(db, repo, [wired('guard', { version: repo === 'shop' ? 'b' : 'a' })], { repo: `/home/user/${repo}` })
  }
  const { rows } = (await readCoverage(db, lastMonth(), NOW)).byRepo
  expect(rows[0].cells.map(({ state }) => state)).toEqual(['left behind', 'left behind', 'working', 'left behind'])
})

test('a fixed flag reopens only for a fire since the fix, and only while that is labelled wrong', async () => {
  const { db, raise, send, fix, flag, label } = await history(ran('shop', 'c', 12, 2), ran('shop', 'a', 9, 20))
  await raise('shop 9 0', 8)
  await send([...ran('shop', 'b', 7, 20), ...ran('shop', 'c', 5, 2)])
  await fix(4)
  await label({ runIds: ['shop 12 0', 'shop 9 0', 'shop 7 0'], label: 'wrong' })
  expect((await flag()).status).toBe('fixed')
  await label({ runIds: ['shop 5 0'], label: 'wrong' })
  expect((await flag()).status).toBe('open')
  const correction = await label({ runIds: ['shop 5 0'], label: 'right' })
  expect((await flag()).status).toBe('fixed')
  await undoLabels(db, correction.id, NOW)
  expect((await flag()).status).toBe('open')
})
