import { type Contents, textContents } from '../files/write-all'
import { withValue } from '../settings/edit-json'
import type { DocumentPath, Handler } from '../settings/hook-file'

/** A fix that has one right answer, which `doctor --fix` makes. */
export interface Repair {
  file: string
  /** What it changes in the file. Two gates that need the same change have the same `part`. */
  part: string
  mend(contents: Contents): Contents
  /** The gate `starts` to run, `reaches` calls that it missed, or is `cut-short` sooner than it was. */
  effect: 'starts' | 'reaches' | 'cut-short'
}

/** A change to the text of a handler's settings file, at a path in it. */
export function settingRepair(
  { file }: Handler,
  path: DocumentPath,
  effect: Repair['effect'],
  edit: (text: string) => string,
): Repair {
  return { file, part: JSON.stringify(path), effect, mend: ({ bytes }) => textContents(edit(bytes.toString())) }
}

export function valueRepair(handler: Handler, path: DocumentPath, value: unknown, effect: Repair['effect']): Repair {
  return settingRepair(handler, path, effect, (text) => withValue(text, path, value))
}

/** Why a repair is not ours to make, or null. */
export function repairObstacle({ source, pluginRoot, agent, file }: Handler, repair: Repair): string | null {
  if (source === 'managed') return 'it is in managed settings'
  if (pluginRoot) return "it is a plugin's, and its next update would undo the fix"
  if (repair.file !== file) return null
  if (agent === 'codex') return 'Codex turns off a hook whose entry has changed'
  return file.endsWith('.json') ? null : 'only JSON settings are edited'
}
