import { hash } from 'node:crypto'
import { z } from 'zod'
import { maskText } from '@/core/masking/mask'
import { isOpen, modeLine } from '@/core/shell/mode-line'
import { type Ending, type ModeName, type ModeReport, modePeriodSchema } from '@/core/wire/modes'
import { type ApiRequest, callApi } from '../api/api'
import type { Destination } from '../api/destination'
import { ensureStateDir, statePath } from '../files/home'
import { parseJson } from '../files/json'
import { statOrNull } from '../files/read-file'
import { namesIn, readText } from '../files/shared-files'
import { machineId, writeStateFile } from '../files/state-file'
import { recordingOf } from '../privacy/privacy'
import type { HookFile } from '../settings/hook-file'
import { modeOf } from '../settings/mode-of'

// The settings hold only a handler's present mode, and a server may be down for the whole of a pause. So each repo's
// periods are kept in a file of their own, which shippers send.

const FOLDER = 'modes'
/** Of those that have ended. */
const MOST_PERIODS = 100
const MAX_COMMAND_LENGTH = 100_000

/** With where it was written and how, by which it is known again. */
const keptPeriodSchema = modePeriodSchema.extend({ file: z.string(), line: z.string(), inPlugin: z.boolean() })
type KeptPeriod = z.infer<typeof keptPeriodSchema>
const ledgerSchema = z.object({ repo: z.string(), periods: z.array(keptPeriodSchema) })

const readLedger = (name: string) => ledgerSchema.safeParse(parseJson(readText(statePath(FOLDER, name)))).data

/** The command that has just changed the settings. */
export interface ModeCommand {
  by: string
  endingOf(mode: ModeName): Ending
}

const keyOf = ({ event, command, line }: KeptPeriod): string => JSON.stringify([event, command, line])

function periodsIn(files: HookFile[], now: number, by: string | null): KeptPeriod[] {
  return files
    .flatMap(({ handlers }) => handlers)
    .flatMap((handler) => {
      const mode = modeOf(handler)
      if (!mode) return []
      return {
        event: handler.event,
        command: maskText(handler.command).slice(0, MAX_COMMAND_LENGTH),
        mode: mode.name,
        gate: mode.name === 'candidate' ? mode.gate.slice(0, 1000) : null,
        since: now,
        until: mode.name === 'paused' ? mode.until : null,
        by,
        ending: null,
        file: handler.file,
        line: modeLine(mode).trim(),
        inPlugin: handler.plugin !== undefined,
      }
    })
    .filter((period) => isOpen(period, now))
}

/** Brings a repo's periods up to what its `files` hold now. So an edit by hand is recorded too. */
export function notePeriods(repo: string, files: HookFile[], now: number, command?: ModeCommand): void {
  const name = `${hash('sha256', repo).slice(0, 16)}.json`
  const kept = readLedger(name)?.periods ?? []
  const found = new Map(periodsIn(files, now, command?.by ?? null).map((period) => [keyOf(period), period]))
  // A worktree's or a subfolder's settings may not be among those that were read this time.
  const isElsewhere = ({ file, line, inPlugin }: KeptPeriod): boolean =>
    !inPlugin && !files.some((read) => read.file === file) && readText(file)?.includes(line) === true
  const open = kept.filter((period) => isOpen(period, now))
  const ended = open.filter((period) => !found.delete(keyOf(period)) && !isElsewhere(period))
  for (const period of ended) Object.assign(period, { until: now, ending: command?.endingOf(period.mode) ?? 'edited' })
  if (ended.length + found.size === 0) return

  const periods = [...kept, ...found.values()].filter(
    (period, index, all) => isOpen(period, now) || index >= all.length - MOST_PERIODS,
  )
  ensureStateDir(FOLDER)
  writeStateFile(`${FOLDER}/${name}`, JSON.stringify({ repo, periods }))
}

export function allPeriods(): ModeReport['repos'] {
  return namesIn(statePath(FOLDER))
    .flatMap((name) => (name.endsWith('.json') && readLedger(name)) || [])
    .map(({ repo, periods }) => ({ repo, periods: periods.map((period) => modePeriodSchema.parse(period)) }))
}

/** Changes whenever any repo's periods do. Undefined where there never were any. */
export const periodsMark = (): number | undefined => statOrNull(statePath(FOLDER))?.mtimeMs

/** Sends every repo's periods, but for an excluded one's. Sending them again changes nothing. */
export async function sendPeriods(server: Destination, request: ApiRequest): Promise<void> {
  const repos = allPeriods().filter(({ repo }) => recordingOf(repo) !== 'excluded')
  if (repos.length === 0) return
  const body: ModeReport = { machine: machineId(), repos }
  await callApi(server, '/api/v1/modes', { ...request, body })
}
