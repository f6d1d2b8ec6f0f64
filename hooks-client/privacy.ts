import { lstatSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { z } from 'zod'
import { statePath } from './home'
import { isWithin } from './is-within'
import { describeIssues, UserError } from './protocol/user-error'
import { readSmallFile, realPathOf, statOrNull } from './read-file'
import { repoRootOf } from './repo'
import { parseJsonDocument } from './settings/json-document'

/** How much of a repo's activity leaves the machine. */
export type Recording = 'full' | 'without-text' | 'excluded'

// A pattern, or a space that was typed by accident, would match nothing and so hide nothing.
const folderSchema = z
  .string()
  .regex(/^(?:\/|~\/|~$)/, 'expected a path that starts with / or ~/')
  .refine((folder) => !/\*|\s$/.test(folder) || statOrNull(absolutePath(folder)), {
    error: 'expected a folder, with no * and no space at its end; it covers everything beneath it',
  })
const folders = z.array(folderSchema).default([])
// Strict, so that a misspelt key is an error and not a repo recorded against its owner's wish.
const privacySchema = z.strictObject({ exclude: folders, withoutText: folders })
type Privacy = z.infer<typeof privacySchema>

const MAX_FILE_BYTES = 2 * 1024 * 1024
const privacyPath = (): string => statePath('privacy.json')

let cached: { stamp: string; privacy: Privacy } | undefined

function absolutePath(folder: string): string {
  return resolve(folder.startsWith('~') ? join(homedir(), folder.slice(1)) : folder)
}

function parsePrivacy(path: string): Privacy {
  const refuse = (problem: string): never => {
    throw new UserError(`${path}: ${problem}. Nothing is sent until it is put right.`)
  }
  const text = readSmallFile(path, MAX_FILE_BYTES)?.toString() ?? refuse('it is not a readable file of at most 2 MB')
  // An editor that is saving leaves an empty file for a moment.
  if (text.trim() === '') refuse('it is empty, where {} would hide nothing')
  // An older encoding turns the accents of a folder's name into this mark, and the folder would be recorded.
  if (text.includes('\ufffd')) refuse('it is not saved as UTF-8')
  const document = parseJsonDocument(text)
  if (document.error) refuse(`on line ${document.error.line}, ${document.error.detail}`)
  const keys = document.nodeAt([])?.children?.flatMap(({ children }) => children?.[0]?.value ?? []) ?? []
  const repeated = keys.find((key, at) => keys.indexOf(key) < at)
  if (repeated) refuse(`"${repeated}" is there twice, so join the two lists`)
  const { data, error } = privacySchema.safeParse(document.value)
  if (!data) return refuse(describeIssues(error))
  // A link and its target are both listed: a folder that is gone can be matched only by the name that it had.
  const expand = (folder: string): string[] => {
    const absolute = absolutePath(folder)
    return [absolute, realPathOf(absolute)].map((name) => name.normalize())
  }
  return { exclude: data.exclude.flatMap(expand), withoutText: data.withoutText.flatMap(expand) }
}

/** The owner's choices. Throws a UserError if the file cannot be understood: what it meant to hide is then unknown. */
export function readPrivacy(): Privacy {
  const path = privacyPath()
  // A link that leads nowhere is a file that cannot be read, and not the absence of one.
  const stats = statSync(path, { throwIfNoEntry: false }) ?? lstatSync(path, { throwIfNoEntry: false })
  if (!stats) return { exclude: [], withoutText: [] }
  const stamp = [path, stats.ino, stats.size, stats.mtimeMs].join()
  if (cached?.stamp !== stamp) cached = { stamp, privacy: parsePrivacy(path) }
  return cached.privacy
}

/** The strictest choice that covers a folder or its repo. A listed folder covers everything beneath it. */
export function recordingOf(dir: string): Recording {
  const { exclude, withoutText: textless } = readPrivacy()
  if (exclude.length + textless.length === 0) return 'full'
  const names = [resolve(dir), realPathOf(dir), repoRootOf(dir)].map((name) => name.normalize())
  const covers = (folder: string): boolean => names.some((name) => isWithin(folder, name))
  if (exclude.some(covers)) return 'excluded'
  return textless.some(covers) ? 'without-text' : 'full'
}

export function strictest(choices: Recording[]): Recording {
  return choices.includes('excluded') ? 'excluded' : choices.includes('without-text') ? 'without-text' : 'full'
}
