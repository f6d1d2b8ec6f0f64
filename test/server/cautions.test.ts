import { describe, expect, it } from 'vitest'
import { starterOffers } from '@/domain/coverage/starter-offers'
import { readCoverage } from '@/server/read/coverage/read-coverage'
import { findingsAsOf } from '@/server/read/findings/list-findings'
import { scan, wired } from '../support/inventory'
import { reviewing } from '../support/review'
import { BLOCK, DAY, lastMonth, manyRuns } from '../support/runs'

const GATE = 'command-guard'

/** Three repos have the gate and `web` lacks it. */
async function withGap(fires: number, daysAgo = 0) {
  const startedAt = Date.now() - 60_000 - daysAgo * DAY
  const owner = await reviewing(
    manyRuns(fires, { ...BLOCK, command: wired(GATE).command, repo: '/work/shop', startedAt }),
  )
  for (const repo of ['shop', 'blog', 'docs']) await scan(owner.db, repo, [wired(GATE)])
  await scan(owner.db, 'web', [])
  /** All that is said of the gap, from the repo that has none of the fires. */
  const said = async () => {
    const filter = { ...lastMonth(), repo: 'web' }
    const isGap = ({ kind }) => kind === 'coverage-gap'
    const finding = (await owner.findings(filter)).find(isGap)
    const reported = (await findingsAsOf(owner.db, filter, Date.now(), Date.now() + DAY)).open.find(isGap)
    const coverage = await readCoverage(owner.db, filter, Date.now())
    expect(reported?.fix).toBe(finding?.fix)
    const { fix, command } = finding ?? {}
    return { fix, urges: [command, coverage.gaps[0].command, starterOffers(coverage)[0]].map(Boolean) }
  }
  return { ...owner, said }
}

const URGED = { fix: 'Add it there, or mark each repo that does not need it.', urges: [true, true, true] }
const heldBack = (fix: RegExp) => ({ fix: expect.stringMatching(fix), urges: [false, false, false] })

describe('a gate that one repo lacks', () => {
  it('is urged on it if it never fired', async () => {
    expect(await (await withGap(0)).said()).toEqual(URGED)
  })

  it('is no longer once fires arrive', async () => {
    const { said, send } = await withGap(0)
    const run = { command: wired(GATE).command, repo: '/work/shop', startedAt: Date.now() - 60_000 }
    await send(manyRuns(5, run))
    expect(await said()).toEqual(URGED)
    await send(manyRuns(5, { ...run, ...BLOCK }))
    expect(await said()).toEqual(heldBack(/5 fires in 30 days/))
  })

  it('is not until enough of its fires are judged right', async () => {
    const { said, sample } = await withGap(100)
    expect(await said()).toEqual(
      heldBack(/^Review it before you extend it: it had 100 fires in 30 days, and none is judged/),
    )
    await sample(2, () => 'right')
    expect(await said()).toEqual(heldBack(/too few are judged/))
    await sample(8, () => 'right')
    expect(await said()).toEqual(URGED)
  })

  it('is not if they are mostly wrong', async () => {
    const { said, sample } = await withGap(100)
    await sample(10, () => 'wrong')
    expect(await said()).toEqual(
      heldBack(/^Fix it before you extend it: it was wrong on about 100(\.0)?% of its 100 fires/),
    )
  })

  it('is not if its unreviewed fires are older than the range', async () => {
    expect(await (await withGap(5, 60)).said()).toEqual(heldBack(/5 fires in a year/))
  })
})
