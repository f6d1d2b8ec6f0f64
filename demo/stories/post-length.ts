import { judgedRuns } from '../judged-runs'
import { refuse } from '../results'
import { type DemoGate, MADE_UP, type Script, type Story } from '../studio'
import { bash } from '../work'

const LIMIT = 280
const POSTS = 90
const COMMAND = 'post-update '
/** 41 characters, which the platform counts as 23. */
const LINK = 'https://example.com/journal/spring-update'
const COPY =
  'The spring update is out: faster search, saved carts, refunds in one step, and invoices that match what was paid. ' +
  'It comes from what you told us in the reader survey, so thank you, and keep it coming. Exports are next on the list, then coupons.'

function lengthOf(command: string): number {
  return command.length - `${COMMAND}""`.length
}

/** Counts the link's raw characters, so it is 18 too strict. */
const postLength: DemoGate = {
  file: 'post-length.py',
  event: 'PreToolUse',
  matcher: 'Bash',
  repos: ['social'],
  typicalMs: 35,
  decide({ subject }) {
    if (!subject.startsWith(COMMAND)) return
    const value = lengthOf(subject)
    return {
      notes: [{ measure: 'characters', value, limit: LIMIT }],
      ...(value > LIMIT && refuse('The post is too long.')),
    }
  },
}

/** Nothing is ever blocked: the writer cuts each post until the gate's count fits. */
export const postLengthStory: Story = {
  gates: [postLength],

  scripts: (random) =>
    Array.from({ length: POSTS }, (_, i): Script => {
      const length = i === 0 ? 277 : random.chance(0.4) ? random.between(268, LIMIT) : random.between(120, 266)
      const post = `${COPY.slice(0, length - LINK.length - 2)}… ${LINK}`
      const steps = [
        { prompt: 'Announce the update.' },
        bash(COMMAND + JSON.stringify(post)),
        { message: 'It is posted.' },
      ]
      return { repo: 'social', persona: 'publicist', daysAgo: 1 + Math.floor(i / 3), steps }
    }),

  async afterwards(studio) {
    const example = judgedRuns(studio, postLength).findLast(({ subject }) => lengthOf(subject) === 277)
    const reason =
      'It counts a link as its 41 raw characters, where the platform counts 23. It showed 277 of 280 when 21 were left, and the writer cut a clause.'
    await studio.api('flags', { reason, runIds: [example?.id], by: MADE_UP })
  },
}
