import { uniq } from 'es-toolkit'
import { agentLabel, FIRE_VERDICTS } from '@/core/vocabulary'
import type { CountFilter } from '@/domain/filter'
import { EXAMPLES, type Example } from '@/domain/findings/examples'
import type { Finding } from '@/domain/findings/finding'
import type { Store } from '@/server/store/database/database'
import { isMod } from '@/server/store/gates'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { repoTestDetails } from '../gate-tests/repo-tests'
import { findRun } from '../runs/run-detail'
import { listRuns } from '../runs/runs'

/** Whether a gate has ever fired or tried to, anywhere, in a session or in a test of the code that it has now. */
async function hasShownItFires(db: Store, gateId: number): Promise<boolean> {
  const counts = await countRuns(db, { ...ALL_TIME, gateIds: [gateId] }, ['verdict', 'fault'])
  if (counts.some(({ fires, fault }) => (fires > 0 && !fault) || fault === 'lost-block')) return true
  const tests = await repoTestDetails(db, { gateIds: [gateId] })
  return tests.some(
    ({ changed, cases }) =>
      !changed && cases.some(({ failure, verdict }) => !failure && FIRE_VERDICTS.includes(verdict)),
  )
}

/** No case can start a mod, so none is asked of it. */
async function needsProof(db: Store, gateId: number): Promise<boolean> {
  return !(await isMod(db, gateId)) && !(await hasShownItFires(db, gateId))
}

/** The same trouble may have another fix under each agent. Undefined where one fix serves. */
async function fixForEachAgent(db: Store, among: CountFilter, example: Example, finding: Finding) {
  const agents = (await countRuns(db, among, ['agent'])).map((count) => count.agent).sort()
  if (agents.length < 2) return undefined
  const fixes = new Map<string, string>()
  for (const agent of agents) {
    const [latest] = (await listRuns(db, { ...among, agent }, { limit: 1 })).runs
    const run = latest && (await findRun(db, latest.id))
    if (run) fixes.set(agent, example.tell?.(run, finding).fix ?? finding.fix)
  }
  if (uniq([...fixes.values()]).length < 2) return undefined
  return { fix: [...fixes].map(([agent, fix]) => `${agentLabel(agent)}: ${fix}`).join(' ') }
}

/** Tells each of one gate's findings from its latest run, and drops those that the runs do not bear out. */
export async function withExamples(
  db: Store,
  filter: CountFilter,
  gateId: number,
  findings: Finding[],
): Promise<Finding[]> {
  const told: Finding[] = []
  const saysWhyQuiet = findings.some(({ severity, kind }) => severity !== 'note' || kind === 'unseen-text')
  for (const finding of findings) {
    if (finding.kind === 'never-fired' && (saysWhyQuiet || !(await needsProof(db, gateId)))) continue
    const example = EXAMPLES[finding.kind]
    const among = { ...filter, ...example?.among, gateIds: [gateId], repo: finding.repos[0] }
    const latest = example && (await listRuns(db, among, { limit: 1 })).runs[0]
    const run = latest && example.tell && (await findRun(db, latest.id))
    const fixes = run && example?.differsByAgent && (await fixForEachAgent(db, among, example, finding))
    if (latest || !example?.isNeeded) told.push({ ...finding, ...(run && example?.tell?.(run, finding)), ...fixes })
  }
  return told
}
