import { defineFinding } from '@/core/finding-definition'
import { agentLabel } from '@/core/vocabulary'
import { formatNames } from '../../format'
import { EVERYWHERE, href, links } from '../../links'
import { type Finding, findingOf } from '../finding'
import type { Leak } from '../leaks'

export const notPortable = defineFinding({
  kind: 'not-portable',
  words: 'would leak under another agent',
  severities: ['warning'],
  quotable: true,
  symptomOf: 'lost-block',
})

export function notPortableFinding({ gate, agent, repos, posts, held, fix }: Leak): Finding {
  const [leaks, holds] = [agentLabel(agent), agentLabel(held.agent)]
  const how = held.verdict === 'ask' ? 'asks' : held.verdict === 'halt' ? 'halts' : 'denies'
  return findingOf(notPortable, gate, {
    key: `not-portable:${gate.id}:${agent}`,
    message: `${how} in a way that ${leaks} ignores. It holds under ${holds}, and ${leaks} runs the same script in ${formatNames(repos)}.`,
    fix: `Answer ${leaks} in its own form, and keep the present one for ${holds}. ${fix} Then check with \`gatewatch test --agent ${agent}\`.`,
    evidence: [
      { label: 'See the answer', href: links.run(held.id, EVERYWHERE) },
      { label: 'See gates by agent', href: href('/coverage', { by: 'agent' }) },
    ],
    repos,
    sightings: posts.map(({ repo, at }) => ({ repo, at, lastAt: null })),
    harm: repos.length,
  })
}
