import { dirname, resolve } from 'node:path'
import { uniqBy } from 'es-toolkit'
import { namesSecretFile } from '@/core/masking/files'
import { maskText } from '@/core/masking/mask'
import { MAX_SCRIPT_BYTES, type ScriptReport } from '@/core/wire/scripts'
import { readSmallFile, realPathOf, statOrNull } from '../files/read-file'
import { recordingOf } from '../privacy/privacy'
import { expandPath } from '../settings/script-paths'
import type { RepoInventory } from './take-inventory'

/** The masked text of the scripts in an inventory that was taken at `takenAt`. None from a folder that is kept private. */
export function readScripts({ repo, handlers }: RepoInventory, takenAt: number): ScriptReport['scripts'] {
  if (recordingOf(repo) !== 'full') return []
  return uniqBy(handlers, ({ version }) => version).flatMap(({ version, script }) => {
    const named = script && expandPath(script, {})
    if (!named) return []
    const path = realPathOf(resolve(repo, named))
    // A command may also source a file of secrets.
    if (recordingOf(dirname(path)) !== 'full' || namesSecretFile({ file_path: path })) return []
    const bytes = readSmallFile(path, MAX_SCRIPT_BYTES)
    const wasEditedSince = (statOrNull(path)?.ctimeMs ?? 0) > takenAt + 1
    return !bytes || bytes.includes(0) || wasEditedSince ? [] : { version, text: maskText(bytes.toString()) }
  })
}
