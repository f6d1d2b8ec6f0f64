import { expect, test } from 'vitest'
import { starterOffers } from '@/domain/starter-offers'

const used = (name, effect, tools = []) => ({ name, effect, tools, repos: ['shop'] })

test('a starter gate is offered for what changes things unguarded, and for a gate that some repos lack', () => {
  const offers = starterOffers({
    unguarded: [
      used('Bash', 'changes things'),
      used('Edit', 'changes things'),
      used('mail', 'changes things', ['send_email']),
    ],
    gaps: [{ gate: { name: 'no-empty-promise' }, lacking: ['docs'] }],
  })
  expect(offers.map(({ name, why, repos }) => `${name}: ${why} ${repos}`)).toEqual([
    'command-guard: No guard sees Bash in shop',
    'ask-unless-allowed: No guard sees Edit in shop',
    'weekly-limit: No guard sees mail in shop',
    'no-empty-promise: Most repos have a gate of this name, but not docs',
  ])
})

test("none is offered for reads, or for a gate of the owner's own", () => {
  const unguarded = [used('Read', 'only reads'), used('x', 'only reads', ['get_tweet'])]
  expect(starterOffers({ unguarded, gaps: [{ gate: { name: 'mine' }, lacking: ['docs'] }] })).toEqual([])
})
