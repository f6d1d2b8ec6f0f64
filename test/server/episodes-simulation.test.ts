import fc from 'fast-check'
import { expect, test } from 'vitest'
import { dayOf, lastDays } from '@/domain/days'
import { dismissFinding } from '@/server/actions/findings/dismiss'
import { mergeGates } from '@/server/actions/gates/edit-gate'
import { ingestRuns } from '@/server/ingest/runs/ingest-runs'
import { listFindings } from '@/server/read/findings/list-findings'
import { testDatabase } from '../support/database'
import { aRun, HOUR } from '../support/runs'

const NOW = Date.parse('2026-08-19T12:00:00Z')
const MONTH = lastDays(30, dayOf(NOW, 'UTC'))
const REPOS = ['api', 'blog', 'shop']
const VIEWS = [undefined, ...REPOS]
const COMMANDS = ['first', 'second']
const RESULTS = { pass: {}, 'lost-block': { exitCode: 1, stderr: 'BLOCKED: no.' }, 'no-reason': { exitCode: 2 } }
const KINDS = ['lost-block', 'no-reason']

const [repo, command] = [fc.constantFrom(...REPOS), fc.constantFrom(...COMMANDS)]
const step = fc.oneof(
  {
    weight: 8,
    arbitrary: fc.record({
      is: fc.constant('run'),
      repo,
      command,
      result: fc.constantFrom(...Object.keys(RESULTS)),
      late: fc.nat(3),
    }),
  },
  // With two versions, every other edit is a revert.
  { weight: 4, arbitrary: fc.record({ is: fc.constant('edit'), repo, command }) },
  { weight: 4, arbitrary: fc.record({ is: fc.constant('dismiss'), view: fc.constantFrom(...VIEWS), pick: fc.nat(5) }) },
  { weight: 1, arbitrary: fc.constant({ is: 'merge' }) },
)

/** Goes through every run for every question. */
class Model {
  runs = []
  dismissals = []
  isMerged = false

  /** One kind of fault of one command's current version in one repo. The runs since it was last put there date it. */
  traces(kind, view) {
    return (view ? [view] : REPOS).flatMap((repo) =>
      COMMANDS.flatMap((command) => {
        const own = this.runs.filter((run) => run.repo === repo && run.command === command).sort((a, b) => a.at - b.at)
        const version = own.at(-1)?.version
        const deployed = own.slice(own.findLastIndex((run) => run.version !== version) + 1)
        const evidence = own.filter((run) => run.version === version && run.result === kind)
        if (evidence.length === 0) return []
        const from = (deployed.find((run) => run.result === kind) ?? deployed[0]).at
        const until = Math.max(from, evidence.at(-1).at)
        return { place: `${kind} ${repo} ${command} ${version}`, repo, command, from, until, count: evidence.length }
      }),
    )
  }

  findings(view) {
    const gates = this.isMerged ? [['second', COMMANDS]] : COMMANDS.map((name) => [name, [name]])
    return gates.flatMap(([gate, commands]) =>
      KINDS.flatMap((kind) => {
        const traces = this.traces(kind, view).filter(({ command }) => commands.includes(command))
        if (traces.length === 0) return []
        const count = traces.reduce((sum, trace) => sum + trace.count, 0)
        const covering = traces.map(({ place, from, until }) =>
          this.dismissals.findLast((made) =>
            made.traces.some((seen) => seen.place === place && seen.from <= until && from <= seen.until),
          ),
        )
        const isDismissed =
          covering.every(Boolean) && count < 1.5 * [...new Set(covering)].reduce((sum, made) => sum + made.count, 0)
        const repos = [...new Set(traces.map((trace) => trace.repo))]
        return { gate, kind, repos, count, since: Math.min(...traces.map(({ from }) => from)), isDismissed, traces }
      }),
    )
  }
}

async function listed(db, repo) {
  const { open, dismissed } = await listFindings(db, { ...MONTH, repo }, NOW)
  return [...open, ...dismissed]
    .map(({ key, gate, kind, repos, harm, since, dismissal }) => ({
      key,
      gate,
      kind,
      repos,
      count: harm,
      since: Date.parse(since),
      isDismissed: Boolean(dismissal),
    }))
    .sort((a, b) => `${a.gate} ${a.kind}`.localeCompare(`${b.gate} ${b.kind}`))
}

const sent = ({ repo, command, version, result, at }) =>
  aRun({ ...RESULTS[result], repo, command: `${command}.sh`, version: `${command}-${version}`, startedAt: at })

async function merge(db) {
  const [from, into] = await db.prisma.gate.findMany({ orderBy: { name: 'asc' } })
  if (into) await mergeGates(db, from.id, into.id)
  return Boolean(into)
}

test('random histories agree with a naive model, and the order of arrival changes nothing', async () => {
  const seen = { dismissed: 0, spread: 0, merged: 0 }
  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 40 }), async (steps) => {
    const [db, model, edits] = [await testDatabase(), new Model(), new Map()]
    const waiting = []
    const arrive = async (runs) => {
      if (runs.length > 0) await ingestRuns(db, runs.map(sent))
      model.runs.push(...runs)
    }
    const agree = async (view) => {
      const expected = model.findings(view).map(({ traces, ...finding }) => finding)
      expect((await listed(db, view)).map(({ key, ...finding }) => finding)).toEqual(expected)
      seen.dismissed += expected.filter(({ isDismissed }) => isDismissed).length
      seen.spread += expected.filter(({ repos }) => repos.length > 1).length
    }
    for (const [i, each] of steps.entries()) {
      const place = `${each.repo} ${each.command}`
      if (each.is === 'edit') edits.set(place, 1 - (edits.get(place) ?? 0))
      if (each.is === 'run') {
        const due = i + (each.late === 0 ? 9 : 0)
        waiting.push({ ...each, version: edits.get(place) ?? 0, at: NOW - (50 - i) * HOUR, due })
      }
      await arrive(waiting.filter(({ due }) => due === i))
      if (each.is === 'merge' && !model.isMerged) model.isMerged = await merge(db)
      if (each.is !== 'dismiss') continue
      await agree(each.view)
      const findings = await listed(db, each.view)
      if (findings.length === 0) continue
      const index = each.pick % findings.length
      await dismissFinding(db, { ...MONTH, repo: each.view }, { key: findings[index].key, reason: 'Known.' }, NOW + i)
      model.dismissals.push(model.findings(each.view)[index])
    }
    await arrive(waiting.filter(({ due }) => due >= steps.length))
    const inOrder = await testDatabase()
    await ingestRuns(inOrder, waiting.map(sent))
    if (model.isMerged) seen.merged += Number(await merge(inOrder))
    for (const view of VIEWS) {
      await agree(view)
      const facts = async (store) => (await listed(store, view)).map(({ key, isDismissed, ...finding }) => finding)
      expect(await facts(db)).toEqual(await facts(inOrder))
    }
  })
  await fc.assert(property, { seed: 16, numRuns: 15, endOnFailure: true })
  expect(Math.min(...Object.values(seen))).toBeGreaterThan(2)
}, 120_000)
