import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { claudeConfigDir, SETTINGS_FILE } from '@/core/agents/claude-code/paths'
import { modsOf } from '../mods/find-mods'
import { observerFolder } from '../mods/install-observer'
import { withObserver, withoutObserver } from '../mods/observer-settings'
import { readJsonHooks } from '../settings/read-json-hooks'
import { fileObstacle } from './obstacles'
import type { Direction, Plan } from './plan'
import type { Scope } from './scope'

export interface ObserverPlan extends Plan {
  /** The names of the mods that the observer is to watch. */
  mods: string[]
  switchesObserver: boolean
}

/** Adds the observer's part to a plan: it is enabled in the user's settings, and only where there is a mod to watch. */
export function planObserver(direction: Direction, { projects, includesUser }: Scope, plan: Plan): ObserverPlan {
  const mods = direction === 'install' ? [...new Set(projects.flatMap(modsOf).map(({ name }) => name))] : []
  const unchanged = { ...plan, mods, switchesObserver: false }
  if (!includesUser || (direction === 'install' && mods.length === 0)) return unchanged

  const file = join(claudeConfigDir(), SETTINGS_FILE)
  const settings = readJsonHooks({ source: 'user', file })
  const planned = plan.changes.find((change) => change.file === file)
  const before = settings?.text ?? ''
  const wrapped = planned?.after ?? before
  const after = direction === 'install' ? withObserver(wrapped, observerFolder()) : withoutObserver(wrapped)
  if (after === wrapped) return unchanged
  const obstacle = settings && fileObstacle(settings, true)?.reason
  if (after === null || obstacle || (before === '' && existsSync(file))) {
    const reason = `the observer of mods stays as it is, because ${obstacle ?? 'these settings have an unexpected shape'}`
    return { ...unchanged, mods: [], leftAlone: [...plan.leftAlone, { file, line: 1, reason }] }
  }
  const change = { hooks: 0, ...planned, file, before, after }
  return {
    ...plan,
    mods,
    switchesObserver: true,
    changes: [change, ...plan.changes.filter((each) => each !== planned)],
  }
}
