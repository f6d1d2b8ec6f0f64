import { sumBy, uniq } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { FIRE_VERDICTS, PASS_VERDICTS } from '@/core/vocabulary'
import { spanOf } from '@/domain/days'
import { falsePositivesOf } from '@/domain/false-positives'
import type { CountFilter, Filter, NoteKind } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import { type BypassCount, bypassFindings } from '@/domain/findings/rules/bypasses'
import { standingFinding } from '@/domain/findings/rules/false-positives'
import { flagFinding } from '@/domain/findings/rules/flagged'
import { loopFinding } from '@/domain/findings/rules/handoff-loop'
import { leftBehindFinding } from '@/domain/findings/rules/left-behind'
import { pileUpFinding } from '@/domain/findings/rules/pile-up'
import type { Flag } from '@/domain/flags/flag'
import { reposOf } from '@/domain/format'
import { deployedAt } from '@/domain/gates/deployments'
import type { Gate } from '@/domain/gates/gate'
import { histogramsOf, type MeasureCount } from '@/domain/notes/measures'
import { LIMIT_BIN } from '@/domain/notes/note'
import type { Limits, Standing } from '@/domain/review/standing'
import { evidenceOf, type Labels } from '@/domain/review/strata'
import type { Store } from '@/server/store/database/database'
import { type Condition, eb } from '@/server/store/database/expressions'
import { allGates } from '@/server/store/gates'
import { onlyFires } from '@/server/store/review/fires'
import { readLimits } from '@/server/store/review/limits'
import { countRuns } from '@/server/store/runs/count-runs'
import { flagsWithin } from '../flags/flags'
import { listDeployments } from '../gates/deployments'
import { repoTest } from '../inventory/workplaces'
import { countNotes, measureCounts, noteTimes } from '../notes/count-notes'
import { handoffLoops } from '../notes/handoff-loops'
import { firstWrongFires, readLabels } from '../review/false-positives'
import { listLeftBehind } from './left-behind'
import { allSources, type FindingSource, gateByGate } from './source'

const leftBehindFindings: FindingSource = async (db, filter) => {
  const found = await listLeftBehind(db, filter)
  if (found.length === 0) return []
  const isInView = await repoTest(db, filter)
  return (await allGates(db)).flatMap((gate) =>
    found
      .filter(({ gateId }) => gateId === gate.id)
      .flatMap((each) => leftBehindFinding(gate, { ...each, repos: each.repos.filter(isInView) })),
  )
}

const IS_GRANTED = eb('s.verdict', 'not in', FIRE_VERDICTS)
const IS_PILED = eb('s.verdict', 'in', PASS_VERDICTS).and('Note.bin', '=', LIMIT_BIN)

/** Labels come and go, so it is a change of version that tells one episode from the next. */
function seenIn(
  finding: Finding,
  evidence: readonly { repo: string; version: string; at?: number }[],
  detail = '',
): Finding {
  const sightings = evidence.map(({ repo, version, at }) => ({ repo, at, lastAt: null, variant: version + detail }))
  return { ...finding, repos: reposOf(evidence), sightings }
}

/** As they stood when the range ended. */
async function openFlags(db: Store, filter: Filter, now: number): Promise<Flag[]> {
  const { end } = spanOf(filter, db.zone)
  if (end > now) return flagsWithin(db, filter, 'open')
  return (await flagsWithin(db, filter))
    .map((flag) => ({
      ...flag,
      history: flag.history.filter(({ at }) => at < end),
      changes: flag.changes.filter(({ at }) => at < end),
    }))
    .filter(({ history }) => history.at(-1)?.status === 'open')
}

type GateVersion = { gateId: number; version: string; repo?: string }

/** One gate, as its labels and notes are weighed. */
interface Judged {
  gate: Gate
  /** Narrowed to the gate. */
  filter: CountFilter
  /** A finding closes once its gate is changed, so only the versions that are current at the range's end are judged. */
  isJudged(count: GateVersion): boolean
  /** Of those versions. */
  fires: number
  firedIn: string[]
}

async function findingsFromLabels(
  db: Store,
  { gate, filter, isJudged, fires, firedIn }: Judged,
  labels: Labels<Required<GateVersion>>,
  limits: Limits,
  flags: Flag[],
): Promise<Finding[]> {
  const wrong = labels.counts.filter((count) => count.label === 'wrong' && isJudged(count))
  const figure = falsePositivesOf(evidenceOf(labels, fires, isJudged))
  const flag = flags.find(({ gateId, kind }) => gateId === gate.id && kind === 'too-strict')
  const amongRepos = firedIn.length > reposOf(wrong).length ? firedIn.length : undefined
  const findings = standingFinding(gate, figure, fires, limits, flag, amongRepos)
  if (findings.length === 0) return []
  const firsts = await firstWrongFires(db, filter)
  const dated = wrong.map((count) => ({
    ...count,
    at: firsts.find(({ repo, version }) => repo === count.repo && version === count.version)?.at,
  }))
  return findings.map((finding) => seenIn(finding, dated))
}

async function findingsFromNotes(
  db: Store,
  { gate, filter, isJudged, fires }: Judged,
  bypasses: BypassCount[],
  measures: MeasureCount[],
): Promise<Finding[]> {
  const { start } = spanOf(filter, db.zone)
  const notedIn = async (kind: NoteKind, among: Condition) =>
    (await noteTimes(db, filter, kind, among)).filter((times) => isJudged(times) && times.lastAt >= start)
  const findings: Finding[] = []
  for (const finding of bypassFindings(gate, bypasses, fires)) {
    const among = finding.kind === 'silent-bypass' ? IS_GRANTED.and('Note.name', '=', '') : IS_GRANTED
    findings.push(seenIn(finding, await notedIn('bypass', among)))
  }
  for (const histogram of histogramsOf(measures)) {
    const { name, limit } = histogram
    const among = IS_PILED.and('Note.name', '=', name).and('Note.limit', '=', limit)
    for (const finding of pileUpFinding(gate, histogram))
      findings.push(seenIn(finding, await notedIn('measure', among), ` ${limit} ${name}`))
  }
  return findings
}

async function judgedGates(db: Store, filter: CountFilter, gateIds: number[]): Promise<Judged[]> {
  const counts = await countRuns(db, onlyFires({ ...filter, gateIds }), ['gateId', 'version', 'repo'])
  const deployed = deployedAt(await listDeployments(db, { ...filter, gateIds }), spanOf(filter, db.zone).end)
  const current = groupBy(deployed, ({ gateId }) => gateId)
  const gates = (await allGates(db)).filter(({ id }) => gateIds.includes(id))
  return gates.map((gate) => {
    const own = current.get(gate.id) ?? []
    const isJudged = ({ gateId, version, repo }: GateVersion): boolean =>
      gateId === gate.id && own.some((each) => each.version === version && each.repo === (repo ?? each.repo))
    const fired = counts.filter(isJudged)
    const fires = sumBy(fired, (count) => count.fires)
    return { gate, filter: { ...filter, gateIds: [gate.id] }, isJudged, fires, firedIn: reposOf(fired) }
  })
}

async function judgeLabelsAndNotes(db: Store, filter: CountFilter, now: number): Promise<Finding[]> {
  // A sample may span gates, so its strata are cut from the labels of all.
  const labels = await readLabels(db, { ...filter, gateIds: undefined }, ['gateId', 'version', 'repo'])
  const bypasses = await countNotes(db, filter, 'bypass', ['gateId', 'version', 'repo', 'verdict', 'name'])
  const measures = await measureCounts(db, filter)
  const wrong = labels.counts.filter(
    ({ label, gateId }) => label === 'wrong' && (filter.gateIds?.includes(gateId) ?? true),
  )
  const concerned = uniq([...wrong, ...bypasses, ...measures].map(({ gateId }) => gateId))
  if (concerned.length === 0) return []

  const flags = await openFlags(db, filter, now)
  const limits = await readLimits(db, filter.labelledBefore)
  const findings: Finding[] = []
  for (const judged of await judgedGates(db, filter, concerned)) {
    findings.push(
      ...(await findingsFromLabels(db, judged, labels, limits, flags)),
      ...(await findingsFromNotes(db, judged, bypasses.filter(judged.isJudged), measures.filter(judged.isJudged))),
    )
  }
  return findings
}

const fromLabelsAndNotes = gateByGate('labels and notes', judgeLabelsAndNotes, 'review')

const flagFindings: FindingSource = async (db, filter, now) => (await openFlags(db, filter, now)).map(flagFinding)

const loopFindings: FindingSource = async (db, filter) => {
  const loops = groupBy(await handoffLoops(db, filter), (loop) => loop.gateId)
  return (await allGates(db)).flatMap((gate) => {
    const own = loops.get(gate.id)
    return own ? loopFinding(gate, own, db.zone) : []
  })
}

export const reviewFindings: FindingSource = allSources([
  fromLabelsAndNotes,
  flagFindings,
  leftBehindFindings,
  loopFindings,
])

/** By gate id. They are read from the findings, which judge only current versions, so that every screen agrees. */
export async function standings(
  db: Store,
  { from, to, repo, persona, agent }: Filter,
): Promise<Map<number | null, Standing>> {
  const findings = await reviewFindings(db, { from, to, repo, persona, agent }, Date.now())
  return new Map(
    findings.flatMap(({ gateId, kind }) => (kind === 'failing' || kind === 'probation' ? [[gateId, kind]] : [])),
  )
}
