import { maxBy } from 'es-toolkit'
import { defineFinding } from '@/core/finding-definition'
import { groupBy } from '@/core/group-by'
import { plural } from '../../format'
import type { RepoTest } from '../../gate-tests/test-status'
import { gateOf } from '../../gates/gate'
import { links } from '../../links'
import { type Finding, findingOf } from '../finding'

export const failingTest = defineFinding({
  kind: 'failing-test',
  words: 'fails its tests',
  severities: ['warning'],
  quotable: true,
  isOverwritten: true,
})

/** A gate that did not do what its own cases demand, the last time that they ran. */
export function failingTests(tests: readonly RepoTest[]): Finding[] {
  const failing = groupBy(
    tests.filter(({ failed }) => failed > 0),
    ({ gateId }) => gateId,
  )
  return [...failing].map(([gateId, own]) => {
    const worst = maxBy(own, ({ failed }) => failed)
    const repos = own.map(({ repo }) => repo)
    const where = repos.length > 1 ? ` in ${worst.repo}` : ''
    return findingOf(failingTest, gateOf(worst), {
      message: `failed ${worst.failed} of its ${plural(worst.mustFire + worst.mustPass, 'test case')}${where}.`,
      fix: 'Fix the gate, or the case if that is what is wrong, then run `gatewatch test` again.',
      evidence: [{ label: 'See the cases', href: links.gate(gateId, { view: 'tests' }) }],
      repos,
      sightings: own.map(({ repo, failingSince }) => ({ repo, at: failingSince, lastAt: null })),
      harm: worst.failed,
    })
  })
}
