import { MOST_INJECTED_CHARS } from '../../flaw'
import { formatCount, formatTimes } from '../../format'
import { links } from '../../links'
import type { RunRule } from './rule'

export const contextCut: RunRule = {
  kind: 'context-cut',
  judges: 'repo',
  applies: ({ flaws }) => flaws['context-cut'] > 0,
  remark: ({ flaws, query }) => ({
    severity: 'warning',
    message: `injected over ${formatCount(MOST_INJECTED_CHARS)} characters ${formatTimes(flaws['context-cut'])}; the agent got only a short preview.`,
    fix: 'Give it a size budget, and put what matters most first.',
    evidence: [{ label: 'See the runs', href: links.runs({ ...query, verdict: 'all', flaw: 'context-cut' }) }],
    harm: flaws['context-cut'],
    level: flaws['context-cut'],
  }),
}
