import { agent } from '@/core/agents'
import { UserError } from '@/core/user-error'
import { AGENT_NAMES } from '@/core/vocabulary'
import { plural } from '@/domain/format'
import { projectAt } from '@/gate-kit/gate-tests/find-project'
import { projectGates } from '@/gate-kit/gate-tests/project-gates'
import { recordedRuns } from '@/gate-kit/replay/recorded-runs'
import { type WrittenCases, writeCases } from '@/gate-kit/replay/write-cases'
import { requireDestination } from '@/hooks-client/api/api'
import { printable } from '../terminal'

const MAX_LABELLED_FIRES = 10_000

const CAUSES: Record<keyof WrittenCases['leftOut'], string> = {
  known: 'already a case, or the same as one',
  altered: 'the input was masked, trimmed or has expired',
  contradicted: 'the same input is labelled both right and wrong',
  overLimit: 'past --limit',
}

export async function makeCases(
  gate: string,
  dir: string | undefined,
  options: { repo?: string; limit: number },
): Promise<void> {
  const projectDir = projectAt(dir)
  const { runs } = await recordedRuns(
    requireDestination(),
    { gate, repo: options.repo, labelled: true },
    MAX_LABELLED_FIRES,
  )
  if (runs.length === 0) throw new UserError(`No fire of ${gate} is labelled right or wrong. Label some under Review.`)

  // The dashboard's name may be the owner's own; a case file goes by the name in the settings.
  const gates = AGENT_NAMES.flatMap((each) => projectGates(projectDir, each).gates)
  const isWired = (name: string, event: string) =>
    gates.some((known) => known.name === name && known.event === agent.commonEvent(event))
  const name = runs.findLast((run) => isWired(run.handlerName, run.event))?.handlerName
  if (!name) throw new UserError(`${gate} is not wired in ${projectDir}. Run this in a repo that has it, or name one.`)
  const own = runs.filter((run) => isWired(name, run.event))

  const { file, mustPass, mustFire, leftOut } = await writeCases(projectDir, name, own.reverse(), options.limit)
  const added = mustPass + mustFire
  console.log(
    added > 0
      ? printable(`Added ${plural(added, 'case')} to ${file}: ${mustPass} must pass, ${mustFire} must fire.`)
      : 'No new cases.',
  )
  for (const [cause, count] of Object.entries(leftOut)) {
    if (count > 0) console.log(`Left out ${plural(count, 'fire')}: ${CAUSES[cause as keyof typeof CAUSES]}.`)
  }
  if (added > 0)
    console.log('They hold recorded commands and text, so read them before you commit. `gatewatch test` runs them.')
}
