import { partition, uniq } from 'es-toolkit'
import { gateName } from '@/core/gate-name'
import { maskText } from '@/core/masking/mask'
import { memoize } from '@/core/memoize'
import { isWithin } from '@/hooks-client/files/paths'
import { CodeReader, type GateCode } from '@/hooks-client/settings/gate-code'
import type { Handler, HookFile, Project } from '@/hooks-client/settings/hook-file'
import { modeOf } from '@/hooks-client/settings/mode-of'
import { isProjects } from '@/hooks-client/settings/other-agents'
import { Scanner } from '@/hooks-client/settings/scanner'

export interface WiredCode {
  name: string
  handler: Handler
  project: Project
  /** Read when first asked for. */
  code(): GateCode
}

/** A gate as one repo has it. */
export interface GateCopy {
  dir: string
  hookFiles: HookFile[]
  /** Its handlers in the repo's own settings. */
  own: WiredCode[]
  /** Those that come from elsewhere: the user's settings, a plugin, an agent's or a skill's frontmatter. */
  inherited: WiredCode[]
  /** The handlers of every other gate. */
  neighbours: WiredCode[]
}

/** Reads repos' copies of one gate, and what they share only once. */
export function copyReader(gate: string): (dir: string) => GateCopy {
  const [scanner, reader] = [new Scanner(), new CodeReader()]
  const nameOf = memoize((command: string) => gateName(maskText(command)))
  return memoize((dir: string) => {
    const projects = scanner.projects(dir)
    const wired = projects.flatMap((project) =>
      project.files
        .flatMap(({ handlers }) => handlers)
        .filter((handler) => modeOf(handler)?.name !== 'candidate')
        .map((handler) => {
          const code = memoize(() => reader.codeOf(handler, project))
          return { name: nameOf(handler.command), handler, project, code }
        }),
    )
    const [named, neighbours] = partition(wired, ({ name }) => name === gate)
    const [own, inherited] = partition(named, ({ handler }) => isProjects(handler) && isWithin(dir, handler.file))
    return { dir, hookFiles: projects.flatMap(({ files }) => files), own, inherited, neighbours }
  })
}

/** The scripts inside the repo that the gate's commands name, whether or not they exist. */
export function scriptsInRepo({ dir, own, inherited }: GateCopy): string[] {
  const paths = [...own, ...inherited].flatMap(({ code }) => code().scripts.map(({ path }) => path))
  return uniq(paths).filter((path) => isWithin(dir, path))
}
