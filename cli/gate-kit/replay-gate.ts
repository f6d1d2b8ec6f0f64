import { confirm } from '@clack/prompts'
import { maskText } from '@/core/masking/mask'
import { UserError } from '@/core/user-error'
import type { RecordedPage, ReplayReport } from '@/core/wire/replay'
import { plural } from '@/domain/format'
import type { RehearsalOptions } from '@/gate-kit/gate-tests/checkout-copy'
import { planReplay, type ReplayJob } from '@/gate-kit/replay/plan-replay'
import { type RunQuery, recordedRuns } from '@/gate-kit/replay/recorded-runs'
import { runReplay } from '@/gate-kit/replay/run-replay'
import { flipsToReport, tallyReplay } from '@/gate-kit/replay/tally-replay'
import { callApi, requireDestination } from '@/hooks-client/api/api'
import { withProgressBar } from '../prompts'
import { exitOnInterrupt, printable } from '../terminal'
import { printReplay } from './print-replay'

interface Options extends Omit<RunQuery, 'gate'>, RehearsalOptions {
  command?: string
  limit: number
  force?: boolean
  yes?: boolean
  json?: boolean
}

export async function replayGate(name: string, options: Options): Promise<void> {
  const { command, event, repo, from, to } = options
  if (command?.trim() === '') throw new UserError('--command is empty.')
  const server = requireDestination()
  const recorded = await recordedRuns(server, { gate: name, event, repo, from, to }, options.limit)
  const gateId = chooseGate(name, recorded, options)
  const jobs = planReplay(recorded.runs, command)
  if (jobs.length === 0) {
    throw new UserError(
      recorded.runs.some(({ input }) => input)
        ? `${name} is not wired here or in a known repo where it ran. Run this in its repo, or give --command.`
        : `The recorded inputs of ${name} have expired.`,
    )
  }

  announce(jobs, options)
  if (recorded.next) console.error(`Older runs are left out: --limit is ${options.limit}.`)
  const hasTerminal = process.stdin.isTTY && process.stderr.isTTY
  if (hasTerminal && !options.yes && (await confirm({ message: 'Go on?', output: process.stderr })) !== true) return

  exitOnInterrupt()
  let done = 0
  const replayed = await withProgressBar('Replaying', (show) =>
    runReplay(jobs, () => show(++done, jobs.length, `${done} of ${jobs.length}`), options),
  )

  const candidate = command === undefined ? null : maskText(command)
  const report: ReplayReport = {
    gateId,
    candidate,
    skipped: recorded.runs.length - jobs.length,
    ...tallyReplay(replayed),
  }
  if (options.json) console.log(JSON.stringify({ gate: name, ...report }, null, 2))
  else printReplay(report)
  await callApi(server, '/api/v1/replays', { body: { ...report, flips: flipsToReport(report.flips) } })
  console.error(`On the dashboard: ${server.url}/gates/${gateId}#replay`)
}

function chooseGate(name: string, { gates, runs }: RecordedPage, { force }: Options): number {
  const ran = gates.filter((gate) => runs.some((run) => run.event === gate.event))
  const [gate] = ran
  if (!gate) throw new UserError(`${name} has no recorded runs in that range. --from reaches further back.`)
  if (ran.length > 1)
    throw new UserError(`${name} runs on ${ran.map(({ event }) => event).join(' and ')}: choose with --event.`)
  if ((gate.role === 'logger' || gate.role === 'relay') && !force) {
    throw new UserError(
      `${name} is a ${gate.role}, so a replay would do its work again for every input. Add --force if that is safe.`,
    )
  }
  return gate.id
}

function announce(jobs: ReplayJob[], { inPlace }: Options): void {
  const where = inPlace ? 'in' : 'in a copy of'
  const commands = new Set(
    [...new Set(jobs.map(({ stage }) => stage))].flatMap(({ projectDir, handlers }) =>
      handlers.map(({ command, args = [] }) => `  ${maskText([command, ...args].join(' '))}  (${where} ${projectDir})`),
    ),
  )
  const warning = `This really runs the script, on ${plural(jobs.length, 'recorded input')}, with GATEWATCH_REPLAY=1 set:`
  console.error(printable([warning, ...commands].join('\n')))
}
