import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { OBSERVER_ID, OBSERVER_MARKETPLACE, OBSERVER_NAME } from '@/core/agents/claude-code/mods'
import { PLUGIN_DIR } from '@/core/agents/claude-code/paths'
import { ensureStateDir, statePath } from '../files/home'
import { distPath } from '../files/paths'
import { replaceProgram } from '../files/state-file'
import type { Project } from '../settings/hook-file'

const FOLDER = 'mods'

/** A marketplace of one plugin. Claude Code runs such a plugin from its source, so a new release needs no update there. */
export const observerFolder = (): string => statePath(FOLDER)

export function isObserved({ files }: Project): boolean {
  const choices = files.flatMap(({ switches }) => switches.enabledPlugins?.[OBSERVER_ID] ?? [])
  return choices.at(-1) === true && existsSync(observerFolder())
}

export function installObserver(): void {
  const description = 'Records what your other mods decide, for Gatewatch. It changes nothing.'
  const plugins = [{ name: OBSERVER_NAME, source: './observer', description }]
  const files: [folder: string, name: string, text: string][] = [
    ['observer/hooks', 'register.js', readFileSync(distPath('client', 'observer.js'), 'utf8')],
    ['observer/hooks', 'hooks.json', JSON.stringify({ modules: ['./register.js'] })],
    [`observer/${PLUGIN_DIR}`, 'plugin.json', JSON.stringify({ name: OBSERVER_NAME, description })],
    [
      PLUGIN_DIR,
      'marketplace.json',
      JSON.stringify({ name: OBSERVER_MARKETPLACE, owner: { name: 'Gatewatch' }, plugins }),
    ],
  ]
  // Open sessions reload a mod whose files are written.
  for (const [folder, name, text] of files) replaceProgram(join(ensureStateDir(FOLDER, folder), name), text)
}
