import { agent } from '@/core/agents'
import { formatCount, formatTimes } from '../../format'
import { links } from '../../links'
import { runRule } from './rule'

export const contextCut = runRule({
  kind: 'context-cut',
  words: 'injects too much',
  severities: ['warning'],
  quotable: true,
  judges: 'repo',
  applies: ({ flaws }) => flaws['context-cut'] > 0,
  remark: ({ flaws, query }) => ({
    message: `injected over ${formatCount(agent.mostInjectedChars)} characters ${formatTimes(flaws['context-cut'])}; the agent got only a short preview.`,
    fix: 'Give it a size budget, and put what matters most first.',
    evidence: [{ label: 'See the runs', href: links.runs({ ...query, verdict: 'all', flaw: 'context-cut' }) }],
    harm: flaws['context-cut'],
  }),
})
