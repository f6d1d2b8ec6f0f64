import { readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import { statePath } from './home'
import { describeIssues, UserError } from './protocol/user-error'
import { realPathOf } from './read-file'
import { repoRootOf } from './repo'

/** How much of a repo's activity leaves the machine. */
export type Recording = 'full' | 'without-text' | 'excluded'

const folders = z.array(z.string().regex(/^(?:\/|~\/|~$)/, 'expected a path that starts with / or ~/')).default([])
// Strict, so that a misspelt key is an error and not a repo recorded against its owner's wish.
const privacySchema = z.strictObject({ exclude: folders, withoutText: folders })
type Privacy = z.infer<typeof privacySchema>

const privacyPath = (): string => statePath('privacy.json')

let cached: { stamp: string; privacy: Privacy } | undefined

function parsePrivacy(path: string): Privacy {
  const refuse = (problem: string): never => {
    throw new UserError(`${path}: ${problem}. Nothing is sent until it is put right.`)
  }
  let json: unknown
  try {
    // An empty file is a fault too: an editor that is saving leaves one for a moment.
    json = JSON.parse(readFileSync(path, 'utf8').trim())
  } catch (error) {
    refuse((error as Error).message)
  }
  const { data, error } = privacySchema.safeParse(json)
  if (!data) return refuse(describeIssues(error))
  // A link and its target are both listed: a folder that is gone can be matched only by the name that it had.
  const expand = (folder: string): string[] => {
    const absolute = resolve(folder.startsWith('~') ? join(homedir(), folder.slice(1)) : folder)
    return [absolute, realPathOf(absolute)].map((name) => name.normalize())
  }
  return { exclude: data.exclude.flatMap(expand), withoutText: data.withoutText.flatMap(expand) }
}

/** The owner's choices. Throws a UserError if the file cannot be understood: what it meant to hide is then unknown. */
export function readPrivacy(): Privacy {
  const path = privacyPath()
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) return { exclude: [], withoutText: [] }
  const stamp = [path, stats.ino, stats.size, stats.mtimeMs].join()
  if (cached?.stamp !== stamp) cached = { stamp, privacy: parsePrivacy(path) }
  return cached.privacy
}

/** The strictest choice that covers a folder or its repo. A listed folder covers everything beneath it. */
export function recordingOf(dir: string): Recording {
  const { exclude, withoutText: textless } = readPrivacy()
  if (exclude.length + textless.length === 0) return 'full'
  const names = [resolve(dir), realPathOf(dir), repoRootOf(dir)].map((name) => join(name.normalize(), '/'))
  const covers = (folder: string): boolean => names.some((name) => name.startsWith(join(folder, '/')))
  if (exclude.some(covers)) return 'excluded'
  return textless.some(covers) ? 'without-text' : 'full'
}

export function strictest(choices: Recording[]): Recording {
  return choices.includes('excluded') ? 'excluded' : choices.includes('without-text') ? 'without-text' : 'full'
}
