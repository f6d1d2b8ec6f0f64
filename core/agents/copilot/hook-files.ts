// Where Copilot CLI 1.0.102 reads hooks, and what it refuses there. It also runs a repo's Claude Code settings.

import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import type { HookSetup } from '../hook-setup'

const home = (): string => resolve(process.env.COPILOT_HOME || join(homedir(), '.copilot'))
const text = z.string().optional()
const seconds = z.number().optional()

export const copilotSetup: HookSetup = {
  agent: 'copilot',
  variables: ['COPILOT_HOME'],
  home,
  sharedPlaces: () => [
    { source: 'user', path: join(home(), 'settings.json'), allowsComments: true },
    { source: 'user', path: join(home(), 'hooks'), isFolder: true },
  ],
  projectPlaces: [
    { source: 'project', path: '.github/hooks', isFolder: true },
    { source: 'project', path: '.github/copilot/settings.json' },
    { source: 'local', path: '.github/copilot/settings.local.json' },
  ],
  projectVariables: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
  fileSchema: () => z.object({ version: z.literal(1).optional() }),
  handlerSchema: z
    .looseObject({ type: text, bash: text, command: text, timeoutSec: seconds, timeout: seconds })
    .refine(
      ({ type = 'command', bash, command, powershell, exec }) =>
        type !== 'command' || Boolean(exec) !== Boolean(bash ?? command ?? powershell),
      'expected either "exec" or one of "bash", "command" and "powershell"',
    ),
  isStrict: false,
  isFlat: true,
  otherKeys: [],
  commandKeys: ['bash', 'command'],
  timeoutOf: ({ timeoutSec, timeout }) => timeoutSec ?? timeout,
  offSwitch: { path: ['disableAllHooks'], value: true, isLocal: true },
}
