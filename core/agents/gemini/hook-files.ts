// Where Gemini CLI 0.72.0 reads hooks, and what it refuses there.

import { homedir } from 'node:os'
import { resolve } from 'node:path'
import { z } from 'zod'
import { fitsPieces } from '../claude-code/matcher-pattern'
import type { HookSetup } from '../hook-setup'

const SYSTEM_DIR = process.platform === 'darwin' ? '/Library/Application Support/GeminiCli' : '/etc/gemini-cli'
const home = (): string => resolve(process.env.GEMINI_CLI_HOME || homedir(), '.gemini')

export const geminiSetup: HookSetup = {
  agent: 'gemini',
  variables: ['GEMINI_CLI_HOME', 'GEMINI_CLI_SYSTEM_SETTINGS_PATH'],
  home,
  sharedPlaces: () => [
    { source: 'user', path: `${home()}/settings.json`, allowsComments: true },
    {
      source: 'managed',
      path: process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || `${SYSTEM_DIR}/settings.json`,
      allowsComments: true,
    },
  ],
  projectPlaces: [{ source: 'project', path: '.gemini/settings.json', allowsComments: true }],
  projectVariables: ['GEMINI_PROJECT_DIR', 'GEMINI_CWD', 'CLAUDE_PROJECT_DIR'],
  fileSchema: () => z.looseObject({}),
  handlerSchema: z.object({ type: z.literal('command'), command: z.string().min(1) }),
  isStrict: false,
  isFlat: false,
  otherKeys: ['enabled', 'disabled', 'notifications'],
  commandKeys: ['command'],
  timeoutOf: ({ timeout }) => (typeof timeout === 'number' ? timeout / 1000 : undefined),
  offSwitch: { path: ['hooksConfig', 'enabled'], value: false },
}

/** The hooks that are switched off, each by its name or, with none, by its command. */
export const DISABLED_LIST = ['hooksConfig', 'disabled']

const VARIABLE = /\$(?:\w+|\{[^}]+\})/

/** Gemini pastes the values of variables into a command before any shell sees it. */
export function couldExpandTo(written: string, seen: string): boolean {
  return fitsPieces(written.split(VARIABLE), seen)
}
