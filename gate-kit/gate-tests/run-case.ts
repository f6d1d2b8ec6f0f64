import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { pick } from 'es-toolkit'
import { type Agent, eventUnder } from '@/core/agents'
import { mapStrings } from '@/hooks-client/files/json'
import { realPathOf } from '@/hooks-client/files/read-file'
import { inputUnder } from './agent-input'
import { caseFailure } from './case-failure'
import { caseInput, caseTranscript } from './case-input'
import { makeScratchProject, needsScratchProject, pathsToCopy } from './case-project'
import type { GateCase } from './case-schema'
import { type Venue, venueIn } from './checkout-copy'
import type { ProjectGate } from './project-gates'
import { type GateOutcome, runGate } from './run-gate'
import { withScratchFolder } from './scratch-folder'

export interface CaseOutcome extends GateOutcome {
  failure: string | null
}

/** The parts of a case that may name the real project. */
const PATH_FIELDS = ['input', 'message', 'fields', 'earlier', 'env', 'stdin'] as const

/** Runs one case in a session of its own, with state of its own, so that no case depends on another. */
export function runCase(
  agent: Agent,
  gate: ProjectGate,
  written: GateCase,
  copy: string[],
  venueOf: (projectDir: string) => Venue,
): Promise<CaseOutcome> {
  return withScratchFolder(async (scratch) => {
    const venue = needsScratchProject(written) ? scratchVenue(gate, written, copy, scratch) : venueOf(gate.projectDir)
    const { projectDir } = venue
    const entry = { ...written, ...mapStrings(pick(written, PATH_FIELDS), venue.move) }
    const sessionId = randomUUID()
    const session = {
      projectDir,
      sessionId,
      promptId: randomUUID(),
      transcriptPath: join(scratch, `${sessionId}.jsonl`),
    }
    writeFileSync(session.transcriptPath, caseTranscript(entry, gate.event, session))
    const env = { ...entry.env, GATEWATCH_TEST: '1', GATEWATCH_GATE_STATE: join(scratch, 'state') }
    const wired = gate.handlers[0]?.event ?? gate.event
    const event = eventUnder(agent, wired) ?? wired
    const attempt = (count: number) =>
      runGate(gate.handlers, inputUnder(agent, event, caseInput(entry, gate.event, session, count)), {
        agent,
        event,
        venue,
        cwd: projectDir,
        env,
        stdin: entry.stdin,
      })

    let outcome = await attempt(0)
    for (let count = 1; count < entry.repeat; count++) outcome = await attempt(count)
    return { ...outcome, failure: caseFailure(entry, outcome, projectDir) }
  })
}

function scratchVenue(gate: ProjectGate, entry: GateCase, copy: string[], scratch: string): Venue {
  const projectDir = join(scratch, 'project', basename(gate.projectDir))
  const scripts = gate.handlers.flatMap(({ script }) => script ?? [])
  makeScratchProject(projectDir, gate.projectDir, pathsToCopy(gate.projectDir, scripts, copy), entry)
  return venueIn(projectDir, realPathOf(gate.projectDir), gate.projectDir)
}
