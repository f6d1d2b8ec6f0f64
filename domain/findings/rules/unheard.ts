import { formatTimes } from '../../format'
import { links } from '../../links'
import { runRule } from './rule'

export const misplacedAnswer = runRule({
  kind: 'misplaced-answer',
  words: 'answers in the wrong place',
  severities: ['warning'],
  quotable: true,
  judges: 'version',
  applies: ({ flaws }) => flaws['misplaced-answer'] > 0,
  remark: ({ flaws: { 'misplaced-answer': runs }, query }) => ({
    message: `answered ${formatTimes(runs)} in a field that nothing reads, to no effect.`,
    fix: 'Put the answer in the field that its event reads.',
    evidence: [{ label: 'See the answers', href: links.runs({ ...query, verdict: 'all', flaw: 'misplaced-answer' }) }],
    harm: runs,
  }),
})

export const unseenText = runRule({
  kind: 'unseen-text',
  words: 'speaks to nobody',
  severities: ['note'],
  bearsOnHealth: 'until-it-acts',
  quotable: true,
  judges: 'version',
  // A logger's or a formatter's output is its record of work, and is meant for nobody.
  applies: ({ flaws, gate }) => flaws['unseen-text'] > 0 && gate.role !== 'logger' && gate.role !== 'rewriter',
  remark: ({ flaws: { 'unseen-text': runs }, query }) => ({
    message: `passed ${formatTimes(runs)} with a message that nobody sees, neither you nor the agent.`,
    fix: 'Give the message in its JSON answer. If it only logs, set its role to logger.',
    evidence: [{ label: 'See the runs', href: links.runs({ ...query, verdict: 'all', flaw: 'unseen-text' }) }],
    harm: runs,
  }),
})
