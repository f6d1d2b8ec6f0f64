import { confirm } from '@clack/prompts'
import { maskText } from '@/core/masking/mask'
import { UserError } from '@/core/user-error'
import { losesCatch } from '@/core/wire/replay'
import { plural } from '@/domain/format'
import { links } from '@/domain/links'
import type { RehearsalOptions } from '@/gate-kit/gate-tests/checkout-copy'
import type { ReplayJob } from '@/gate-kit/replay/plan-replay'
import { runReplay } from '@/gate-kit/replay/run-replay'
import { flipsToReport, tallyReplay } from '@/gate-kit/replay/tally-replay'
import { callApi, requireDestination } from '@/hooks-client/api/api'
import { withProgressBar } from '../prompts'
import { exitOnInterrupt, printable, printJson } from '../terminal'
import { printReplay } from './print-replay'
import { DEFAULT_LIMIT, type InputOptions, isNarrowed, replayInputs } from './replay-inputs'

interface Options extends InputOptions, RehearsalOptions {
  force?: boolean
  yes?: boolean
  json?: boolean
}

export async function replayGate(name: string, options: Options): Promise<void> {
  const { command, limit = DEFAULT_LIMIT } = options
  const server = requireDestination()
  const { gateId, role, jobs, skipped, hasMore } = await replayInputs(server, name, options)
  if ((role === 'logger' || role === 'relay') && !options.force) {
    throw new UserError(
      `${name} is a ${role}, so a replay would do its work again for every input. Add --force if that is safe.`,
    )
  }

  if (gateId === null)
    console.error(printable(`${name} has no runs in that range, so it gets the calls that it would match.`))
  announce(jobs, options)
  if (hasMore) console.error(`Older runs are left out: --limit is ${limit}.`)
  const hasTerminal = process.stdin.isTTY && process.stderr.isTTY
  if (hasTerminal && !options.yes && (await confirm({ message: 'Go on?', output: process.stderr })) !== true) return

  exitOnInterrupt()
  let done = 0
  const replayed = await withProgressBar('Replaying', (show) =>
    runReplay(jobs, () => show(++done, jobs.length, `${done} of ${jobs.length}`), options),
  )

  const candidate = command === undefined ? null : maskText(command)
  const isInline = candidate !== null && !jobs.some(({ stage }) => stage.handlers.some(({ script }) => script))
  const report = { gateId, candidate, rough: isNarrowed(options) || isInline, skipped, ...tallyReplay(replayed) }
  if (losesCatch(report)) process.exitCode = 1
  if (options.json) printJson({ gate: name, ...report })
  else printReplay(report)
  // The dashboard's replays link to the gate's own runs, and are forgotten with them.
  if (gateId === null) return
  await callApi(server, '/api/v1/replays', { body: { ...report, flips: flipsToReport(report.flips) } })
  console.error(`On the dashboard: ${server.url}${links.gate(gateId, { view: 'tests' })}#replay`)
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
