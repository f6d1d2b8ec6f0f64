import { maxBy } from 'es-toolkit'
import { gateName, isShellCommand } from '@/core/gate-name'
import { groupBy } from '@/core/group-by'
import type { Fleet, Wiring } from '../inventory/wiring'
import { type NextStep, step } from '../next-step'

/** Beyond this many, a command that covers every known repo by default is left to do so. */
const MOST_NAMED = 3

/** Where repos and gates are on the agents' machines, which is what a command has to name. */
export class Whereabouts {
  private readonly paths: Map<string, string>
  private readonly wirings: Map<number, Wiring[]>

  /** A repo that a sender only named has no path. */
  constructor(fleet: Pick<Fleet, 'wirings'>, repos: readonly { name: string; key: string }[]) {
    this.paths = new Map(repos.filter(({ key }) => key.startsWith('/')).map(({ name, key }) => [name, key]))
    this.wirings = groupBy(fleet.wirings, ({ gate }) => gate.id)
  }

  pathsOf(repos: readonly string[]): string[] {
    return repos.flatMap((repo) => this.paths.get(repo) ?? [])
  }

  fewPathsOf(repos: readonly string[]): string[] {
    const paths = this.pathsOf(repos)
    return paths.length === repos.length && paths.length <= MOST_NAMED ? paths : []
  }

  wiringsOf(gateId: number | null): Wiring[] {
    return this.wirings.get(gateId ?? 0) ?? []
  }

  /** Only its agent can start a mod, a prompt or a URL, so no case or replay can. */
  canRehearse(gateId: number | null): boolean {
    return this.wiringsOf(gateId).every(({ command }) => isShellCommand(command))
  }

  /** Where to run a gate's cases: in one of `repos`, or else anywhere. Its name there is that of its command, whatever it is called here. */
  placeOf(gateId: number | null, repos: readonly string[]): { name: string; path: string } | null {
    if (!this.canRehearse(gateId)) return null
    const placed = this.wiringsOf(gateId).filter(({ repo }) => this.paths.has(repo))
    const wiring = placed.find(({ repo }) => repos.includes(repo)) ?? placed[0]
    return wiring ? { name: gateName(wiring.command), path: this.paths.get(wiring.repo) as string } : null
  }

  /** Copies the version that most of the fitting repos run. Null where none has one of its own that works. */
  rollout(
    gateId: number | null,
    targets: readonly string[],
    fits: (source: Wiring) => boolean,
    does: string,
  ): NextStep | null {
    const sources = this.wiringsOf(gateId).filter(
      (wiring) =>
        ['project', 'local'].includes(wiring.source) &&
        !wiring.stoppedBy &&
        this.paths.has(wiring.repo) &&
        !targets.includes(wiring.repo) &&
        fits(wiring),
    )
    const [source] = maxBy([...groupBy(sources, ({ version }) => version).values()], ({ length }) => length) ?? []
    const [name, paths] = [source && gateName(source.command), this.pathsOf(targets)]
    if (!source || !name || name.startsWith('-') || paths.length === 0) return null
    const words = ['rollout', name, ...paths, '--from', ...this.pathsOf([source.repo])]
    return step(words, does, paths.length === targets.length)
  }
}
