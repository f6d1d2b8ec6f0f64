// Where Codex 0.177.4 reads hooks, what it refuses there, and how it knows a hook that the user trusts.

import { hash } from 'node:crypto'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { snakeCase } from 'es-toolkit'
import { z } from 'zod'
import type { HookSetup } from '../hook-setup'

const FILES = ['hooks.json', 'config.toml']
const home = (): string => resolve(process.env.CODEX_HOME || join(homedir(), '.codex'))

export const codexSetup: HookSetup = {
  agent: 'codex',
  variables: ['CODEX_HOME'],
  home,
  sharedPlaces: () => FILES.map((name) => ({ source: 'user', path: join(home(), name) })),
  projectPlaces: FILES.map((name) => ({ source: 'project', path: `.codex/${name}` })),
  projectVariables: [],
  fileSchema: (file) =>
    file.endsWith('.toml')
      ? z.unknown()
      : z.strictObject({ description: z.string().nullish(), hooks: z.looseObject({}).optional() }),
  handlerSchema: z.discriminatedUnion(
    'type',
    [
      z.object({
        type: z.literal('command'),
        command: z.string(),
        timeout: z.int().nonnegative().nullish(),
        async: z.boolean().optional(),
      }),
      z.object({ type: z.enum(['mcp_tool', 'prompt', 'agent']) }),
    ],
    { error: 'expected "command", "mcp_tool", "prompt" or "agent"' },
  ),
  isStrict: true,
  isFlat: false,
  otherKeys: ['state'],
  commandKeys: ['command'],
  timeoutOf: ({ timeout }) => timeout,
  offSwitch: { path: ['features', 'hooks'], value: false },
}

export const HOW_TO_TRUST = 'Start Codex in the repo, open /hooks, and trust each hook there.'

const WITHOUT_MATCHER = ['UserPromptSubmit', 'Stop', 'Interrupt']
const HURRIED = ['SessionEnd', 'Interrupt']
const WITH_CONTEXT = ['PreToolUse', 'PostToolUse', 'SessionStart', 'UserPromptSubmit', 'SubagentStart']
const DEFAULT_CONTEXT_LIMIT = 2500

/** What follows a file's path in the key of its hook under `hooks.state`. */
export function trustKeyEnd(event: string, group: unknown, index: unknown): string {
  return `:${snakeCase(event)}:${group}:${index}`
}

/** The `trusted_hash` under which Codex runs this command hook. We only ever compare it: trust is the user's to give. */
export function trustHash(event: string, matcher: string | null, entry: Record<string, unknown>): string {
  const [usual, longest] = HURRIED.includes(event) ? [1, 3] : [600, Infinity]
  const limit = WITH_CONTEXT.includes(event) ? entry.additionalContextLimit : null
  // Keys are hashed in sorted order, and those with no value are left out.
  const handler = {
    additionalContextLimit: limit === DEFAULT_CONTEXT_LIMIT ? null : limit,
    async: entry.async ?? false,
    command: entry.command,
    onFailure: entry.onFailure,
    statusMessage: entry.statusMessage,
    timeout: Math.min(Math.max(Number(entry.timeout ?? usual), 1), longest),
    type: 'command',
  }
  const identity = {
    event_name: snakeCase(event),
    hooks: [handler],
    matcher: WITHOUT_MATCHER.includes(event) ? null : matcher,
  }
  const text = JSON.stringify(identity, (_key, value) => value ?? undefined)
  return `sha256:${hash('sha256', text)}`
}
