import { mkdirSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import { parse, stringify } from 'yaml'
import { CASES_DIR } from '@/core/agents/claude-code/paths'
import type { Expectation } from '@/core/wire/gate-tests'
import type { RecordedRun } from '@/core/wire/replay'
import { statOrNull } from '@/hooks-client/files/read-file'
import { caseFileStem, parseCaseFile, readCaseText } from '../gate-tests/case-file'
import { moveFolder } from '../gate-tests/replace-path'
import { type CaseBody, caseBody, expectationOf } from './labelled-cases'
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
  const candidates: { run: RecordedRun; body: CaseBody; key: string; expect: Expectation }[] = []
  const verdicts = new Map<string, Set<Expectation>>()
  for (const run of runs) {
    if (!run.input || run.altered) {
      leftOut.altered++
      continue
    }
    const body = await caseBody(run, run.input, transcripts)
    const candidate = { run, body, key: JSON.stringify(body), expect: expectationOf(run) }
    verdicts.set(candidate.key, (verdicts.get(candidate.key) ?? new Set()).add(candidate.expect))
    candidates.push(candidate)
  }

  const keptRuns = new Set(kept.map(({ run }) => run))
  const seen = new Set(candidates.filter(({ run }) => keptRuns.has(run.id)).map(({ key }) => key))
  const added = { mustPass: 0, mustFire: 0 }
  const cases = kept.map(({ written }) => written)
  for (const { run, body, key, expect } of candidates) {
    const direction = expect === 'must-pass' ? 'mustPass' : 'mustFire'
    if (seen.has(key)) leftOut.known++
    else if (verdicts.get(key)?.size !== 1) leftOut.contradicted++
    else if (added[direction] >= limit) leftOut.overLimit++
    else {
      seen.add(key)
      added[direction]++
      cases.push({
        [expect]: moveFolder(run.subject, run.repoKey, '.').slice(0, 80) || run.event,
        run: run.id,
        ...body,
      })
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

function existingCases(
  projectDir: string,
  file: string,
): { run?: string | undefined; expect: Expectation; written: object }[] {
  if (!statOrNull(join(projectDir, file))) return []
  const text = readCaseText(projectDir, file)
  const { cases } = parseCaseFile(file, text)
  const written = parse(text).cases
  return cases.map(({ run, expect }, at) => ({ run, expect, written: written[at] }))
}
