import { expect, test } from 'vitest'
import { starterOffers } from '@/domain/coverage/starter-offers'

const used = (name, tools = []) => ({ kind: tools.length > 0 ? 'MCP server' : 'tool', name, tools, repos: ['shop'] })

test('a starter gate is offered for what changes things unguarded, and for a gate that some repos lack', () => {
  const offers = starterOffers({
    unguarded: [used('Bash'), used('Edit'), used('mail', ['list_threads', 'send_email'])],
    gaps: [{ gate: { name: 'no-empty-promise' }, lacking: ['docs'] }],
    heldBack: [],
  })
  expect(offers.map(({ name, why, repos }) => `${name}: ${why} ${repos}`)).toEqual([
    'command-guard: No guard sees Bash in shop',
    'ask-unless-allowed: No guard sees Edit in shop',
    'weekly-limit: No guard sees mail in shop',
    'no-empty-promise: Most repos have a gate of this name, but not docs',
  ])
})

test("none is offered for reads, or for a gate of the owner's own", () => {
  const unguarded = [used('Read'), used('x', ['get_tweet', 'list_deploys'])]
  expect(starterOffers({ unguarded, gaps: [{ gate: { name: 'mine' }, lacking: ['docs'] }], heldBack: [] })).toEqual([])
})

test('none is offered that is in use and has not earned it', () => {
  expect(starterOffers({ unguarded: [used('Bash')], gaps: [], heldBack: ['command-guard'] })).toEqual([])
})
