import fc from 'fast-check'
import { expect, test } from 'vitest'
import { changesOf, deployedAt } from '@/domain/gates/deployments'
import { mergeGates } from '@/server/actions/gates/edit-gate'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listDeployments } from '@/server/read/gates/deployments'
import { rebuildStints } from '@/server/store/runs/stints'
import { testDatabase } from '../support/database'
import { aRun, BLOCK, DAY, HOUR } from '../support/runs'

const START = Date.now() - 330 * DAY
const REPOS = ['shop', 'web', 'api']

/** One step of a repo's life: its script is set to a version, which may be the one it had, and then runs a few times. */
const step = fc.record({
  repo: fc.constantFrom(...REPOS),
  version: fc.constantFrom('a', 'b', 'c'),
  idle: fc.constantFrom(1000, HOUR, 2 * DAY, 9 * DAY),
  runs: fc.integer({ min: 2, max: 4 }),
  blocks: fc.nat(2),
  /** What else ran between its runs. */
  beside: fc.constantFrom(null, 'worktree', 'unknown', 'other command'),
})

/** Plays the steps, and writes down the changes as one who made them would. */
function play(steps, gate: string) {
  const [runs, changes] = [[], []]
  const held = new Map<string, { version: string; runs: number; fires: number }>()
  const had = new Set<string>()
  let at = START
  for (const [n, { repo, version, idle, runs: count, blocks, beside }] of steps.entries()) {
    at += idle
    const before = held.get(repo)
    const now = before?.version === version ? before : { version, runs: 0, fires: 0 }
    if (before && now !== before)
      changes.push({ repo, at, before, after: now, isRevert: had.has(`${repo} ${version}`) })
    held.set(repo, now)
    had.add(`${repo} ${version}`)
    const [cwd, command] = [`/home/user/${repo}`, `.claude/hooks/${gate}.sh`]
    const input = { cwd, session_id: `${gate} ${n}` }
    for (let i = 0; i < count; i++, at += 60_000) {
      runs.push(aRun({ startedAt: at, command, version, input, ...(i < blocks && BLOCK) }))
      now.runs++
      now.fires += Number(i < blocks)
      if (!beside || i === count - 1) continue
      const others = {
        worktree: { version: 'branch', input: { cwd: `${cwd}/.claude/worktrees/w`, session_id: `${gate} ${n} w` } },
        unknown: { version: null },
        'other command': { version: 'other', command: `.claude/hooks/${gate}-too.sh` },
      }
      runs.push(aRun({ startedAt: at + 30_000, command, input, ...others[beside] }))
    }
  }
  return { runs, changes, held }
}

test('deployments agree with the history that was played, in whatever order and batches its runs arrive', async () => {
  const db = await testDatabase()
  const stints = () =>
    db.prisma.stint.findMany({ orderBy: [{ handlerId: 'asc' }, { firstAt: 'asc' }, { version: 'asc' }] })
  let [histories, reverts] = [0, 0]
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 4, maxLength: 24, size: 'max' }),
    fc.infiniteStream(fc.noBias(fc.nat(999))),
    fc.constantFrom('in order', 'some late', 'shuffled'),
    async (steps, dice, order) => {
      const name = `gate${++histories}`
      const { runs, changes, held } = play(steps, name)
      const roll = () => dice.next().value
      const delay = () => ({ 'in order': 0, 'some late': roll() < 200 ? roll() : 0, shuffled: roll() })[order]
      const queue = runs.map((run, i) => ({ run, turn: i + delay() })).sort((a, b) => a.turn - b.turn)
      while (queue.length > 0) {
        await ingestRuns(
          db,
          queue.splice(0, 1 + (roll() % 6)).map(({ run }) => run),
        )
      }
      const gate = await db.prisma.gate.findFirstOrThrow({ where: { name } })
      const other = await db.prisma.gate.findFirst({ where: { name: `${name}-too` } })
      if (other) await mergeGates(db, other.id, gate.id)

      const deployments = await listDeployments(db, { gateId: gate.id })
      const told = ({ repo, at, before, after, isRevert }) => [repo, at, before.version, after.version, isRevert]
      expect(changesOf(deployments).map(told)).toEqual(changes.map(told))
      const current = deployedAt(deployments).filter(({ version }) => version.length === 1)
      expect(current.map(({ repo, version }) => [repo, version]).sort()).toEqual(
        [...held].map(([repo, { version }]) => [repo, version]).sort(),
      )
      reverts += changes.filter(({ isRevert }) => isRevert).length
    },
  )
  await fc.assert(property, { seed: 16, numRuns: 30 })
  expect(reverts).toBeGreaterThan(20)

  const grown = await stints()
  await db.write(rebuildStints)
  expect(await stints()).toEqual(grown)
}, 120_000)
