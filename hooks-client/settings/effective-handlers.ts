import type { Handler } from './hook-file'
import { Scanner } from './scanner'

export type EffectiveHandler = Handler

/** Every handler that Claude Code would run in a session that starts in `projectDir`, read afresh. */
export function effectiveHandlers(projectDir: string, configDir?: string): EffectiveHandler[] {
  return new Scanner(configDir).project(projectDir).handlers
}

/** The persona that the settings of a project declare in their `env`. */
export function declaredPersona(projectDir: string, configDir?: string): string | null {
  return effectiveEnv(projectDir, configDir).GATEWATCH_PERSONA || null
}

/** The `env` of all the settings that apply in a project, merged. */
export function effectiveEnv(projectDir: string, configDir?: string): Record<string, string> {
  return new Scanner(configDir).project(projectDir).env
}
