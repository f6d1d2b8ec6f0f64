import { gateName } from '@/core/gate-name'
import type { Flag } from '../flags/flag'
import { reposOf } from '../format'
import { type NextStep, step } from '../next-step'
import type { Whereabouts } from './whereabouts'

export interface FlagSteps {
  command: NextStep | null
  /** For while the fix is being made. */
  stopgap: NextStep | null
}

/** No command resolves a flag: only the owner can say that a change fixed it. */
export function flagSteps(flag: Flag, where: Whereabouts, pausedIn: readonly string[] = []): FlagSteps {
  const { id, gate, gateId, kind, status, version, changes } = flag
  const latest = changes.at(-1)?.after
  const unchanged = where.wiringsOf(gateId).filter((wiring) => !latest || wiring.version === version)
  const spread =
    status !== 'dismissed' && latest !== undefined
      ? where.rollout(
          gateId,
          reposOf(unchanged),
          (source) => source.version === latest,
          'Copies the changed gate to the repos that still run the flagged one.',
        )
      : null
  if (spread) return { command: { ...spread, resolves: false }, stopgap: null }
  if (status !== 'open') return { command: null, stopgap: null }
  if (latest !== undefined) {
    return {
      command: where.canRehearse(gateId)
        ? replayStep(gate, 'Runs the changed gate on its recorded inputs, and lists what flips.')
        : null,
      stopgap: null,
    }
  }

  const inTheWay = unchanged.filter(
    ({ gate: { role }, source, repo }) =>
      role === 'guard' &&
      !pausedIn.includes(repo) &&
      ['project', 'local'].includes(source) &&
      (flag.repos.length === 0 || flag.repos.includes(repo)),
  )
  const [[first], paths] = [inTheWay, where.pathsOf(reposOf(inTheWay))]
  const words = first && paths.length > 0 && ['pause', gateName(first.command), ...paths, '--for', '2h']
  return {
    command: step(['flags', String(id)], 'Prints the flag as a task, for whoever keeps the gate.'),
    stopgap:
      kind === 'too-strict' && words ? step(words, 'For two hours it stops nothing there, rightly or wrongly.') : null,
  }
}

export function replayStep(gate: string, does: string): NextStep | null {
  return step(['replay', ...(gate.startsWith('-') ? ['--'] : []), gate], does)
}
