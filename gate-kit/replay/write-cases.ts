import { mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { parse, stringify } from 'yaml'
import { agent } from '@/core/agents'
import { CASES_DIR } from '@/core/agents/claude-code/paths'
import { clip } from '@/core/clip'
import { groupBy } from '@/core/group-by'
import type { Expectation } from '@/core/wire/gate-tests'
import type { RecordedRun } from '@/core/wire/replay'
import type { HookInput } from '@/core/wire/run'
import { statOrNull } from '@/hooks-client/files/read-file'
import { caseFileStem, parseCaseFile, readCaseText } from '../gate-tests/case-file'
import { moveFolder } from '../gate-tests/replace-path'
import { type CaseBody, callOf, caseBody, checkoutsOf, expectationOf } from './labelled-cases'
import { PastTranscripts } from './past-transcript'

export interface WrittenCases {
  /** From the project's root. */
  file: string
  mustPass: number
  mustFire: number
  /** Fires that made no case, by cause. */
  leftOut: { known: number; altered: number; contradicted: number; overLimit: number }
}

const HEADER =
  '# Made by `gatewatch cases` from labelled fires. Running it again adds new ones and follows changed labels.\n'

/**
 * Turns labelled fires, given newest first, into cases. They get a file of their own, since a hand-written file's
 * `files` and `env` would apply to them too.
 */
export async function writeCases(
  projectDir: string,
  gate: string,
  runs: RecordedRun[],
  limit: number,
): Promise<WrittenCases> {
  const file = `${CASES_DIR}/${caseFileStem(gate)}.labelled.yaml`
  const expected = new Map(runs.map((run) => [run.id, expectationOf(run)]))
  const existing = existingCases(projectDir, file)
  const kept = existing.filter(({ run, expect }) => (expected.get(run ?? '') ?? expect) === expect)

  const leftOut = { known: 0, altered: 0, contradicted: 0, overLimit: 0 }
  const transcripts = new PastTranscripts()
  const usable: { run: RecordedRun; input: HookInput; body: CaseBody; expect: Expectation }[] = []
  for (const run of runs) {
    const { input } = run
    if (!input || run.altered) leftOut.altered++
    else usable.push({ run, input, body: await caseBody(run, input, transcripts), expect: expectationOf(run) })
  }
  const agree = (same: typeof usable = []): boolean => new Set(same.map(({ expect }) => expect)).size === 1
  // One case stands for a call, unless its labels differ: then what lay around it must be what mattered.
  const byCall = groupBy(usable, ({ body }) => callOf(body))
  const candidates = usable.map((each) => {
    const call = callOf(each.body)
    const { earlier, fields, env } = each.body
    return { ...each, key: agree(byCall.get(call)) ? call : JSON.stringify([call, earlier, fields, env]) }
  })
  const byKey = groupBy(candidates, ({ key }) => key)

  const keptRuns = new Set(kept.map(({ run }) => run))
  const seen = new Set(candidates.filter(({ run }) => keptRuns.has(run.id)).map(({ key }) => key))
  const added = { mustPass: 0, mustFire: 0 }
  const cases = kept.map(({ written }) => written)
  for (const { run, input, body, key, expect } of candidates) {
    const direction = expect === 'must-pass' ? 'mustPass' : 'mustFire'
    if (seen.has(key)) leftOut.known++
    else if (!agree(byKey.get(key))) leftOut.contradicted++
    else if (added[direction] >= limit) leftOut.overLimit++
    else {
      seen.add(key)
      added[direction]++
      const name = checkoutsOf(run, input).reduce((text, dir) => moveFolder(text, dir, '.'), agent.subjectOf(input))
      cases.push({ [expect]: clip(name.trim().replace(/\s+/g, ' '), 80) || run.event, run: run.id, ...body })
    }
  }

  if (cases.length === 0) rmSync(join(projectDir, file), { force: true })
  else if (cases.length !== kept.length || kept.length !== existing.length) {
    const text = HEADER + stringify({ gate, cases }, { lineWidth: 0, aliasDuplicateObjects: false })
    // Refuses to write a file that `gatewatch test` would refuse to read.
    parseCaseFile(file, text)
    mkdirSync(dirname(join(projectDir, file)), { recursive: true })
    writeFileAtomic.sync(join(projectDir, file), text)
  }
  return { file, ...added, leftOut }
}

function existingCases(projectDir: string, file: string): { run?: string; expect: Expectation; written: object }[] {
  if (!statOrNull(join(projectDir, file))) return []
  const text = readCaseText(projectDir, file)
  const { cases } = parseCaseFile(file, text)
  const written = parse(text).cases
  return cases.map(({ run, expect }, at) => ({ run, expect, written: written[at] }))
}
