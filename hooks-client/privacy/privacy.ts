import { lstatSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { basename, isAbsolute, join, relative, resolve } from 'node:path'
import { attempt } from 'es-toolkit'
import { z } from 'zod'
import { describeIssues, UserError } from '@/core/user-error'
import { statePath } from '../files/home'
import { readSmallFile, realPathOf, statOrNull } from '../files/read-file'
import { checkoutOf, repoRootOf } from '../repos/repo'
import { linkedWorktrees } from '../repos/worktrees'
import { parseJsonDocument } from '../settings/json-document'
import { covers, folded, nearMatch, onDisk, reposAt, survivorOf } from './folders'
import { recall, remember } from './memory'

/** How much of a repo's activity leaves the machine. */
export type Recording = 'full' | 'without-text' | 'excluded'

// A pattern, or a space that was typed by accident, would match nothing and so hide nothing.
const folderSchema = z
  .string()
  .regex(/^(?:\/|~\/|~$)/, 'expected a path that starts with / or ~/')
  .refine((folder) => !/\*|\s$/.test(folder) || statOrNull(absolutePath(folder)), {
    error: 'expected a folder, with no * and no space at its end; it covers everything beneath it',
  })
const foldersSchema = z.array(folderSchema).default([])
// Strict, so that a misspelt key is an error and not a repo recorded against its owner's wish.
const privacySchema = z.strictObject({ exclude: foldersSchema, withoutText: foldersSchema })

type Lists = z.infer<typeof privacySchema>

interface Privacy extends Lists {
  /** The listed folders, and the worktrees of their repos, past and present. */
  folders: string[]
  /** The repos in the listed folders. */
  repos: string[]
  /** One for each listed folder that has never been seen. */
  notices: string[]
}

const MAX_FILE_BYTES = 2 * 1024 * 1024
/** Folders and worktrees come and go while the file stays the same. */
const LOOK_AGAIN_MS = 5000
/** Where nothing but these is left of a path, it is another machine's. */
const FOREIGN = ['/', '/home', '/Users']
const privacyPath = (): string => statePath('privacy.json')

let cached: { stamp: string; at: number; privacy: Privacy } | undefined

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

  const notices: string[] = []
  const expand = (folder: string): string[] => {
    const absolute = absolutePath(folder)
    const found = onDisk(absolute)
    if (found) remember({ listed: absolute, target: realPathOf(found) })
    const real = recall().targets.get(absolute)
    if (!real) {
      const meant = nearMatch(absolute)
      if (meant)
        refuse(`there is no folder ${folder}. Did you mean ${meant}? If not, create it or take it off the list`)
      notices.push(`${path} lists ${folder}, which does not exist. Check its spelling.`)
    }
    // A link and its target are both listed: a folder that is gone can be matched only by the name that it had.
    return [...new Set([found ?? absolute, real ?? absolute])]
  }
  const [exclude, withoutText] = [data.exclude.flatMap(expand), data.withoutText.flatMap(expand)]
  const repos = [...exclude, ...withoutText].flatMap((folder) => reposAt(folder))
  for (const repo of repos) for (const folder of linkedWorktrees(repo)) remember({ folder, repo })
  const worktrees = [...recall().repos].filter(([, repo]) => listedAs(repo, { exclude, withoutText }) !== 'full')
  return {
    exclude,
    withoutText,
    repos,
    notices,
    folders: [...exclude, ...withoutText, ...worktrees.map(([folder]) => folder)],
  }
}

/** The owner's choices. Throws a UserError if the file cannot be understood: what it meant to hide is then unknown. */
export function readPrivacy(): Privacy {
  const path = privacyPath()
  // A link that leads nowhere is a file that cannot be read, and not the absence of one.
  const stats = statSync(path, { throwIfNoEntry: false }) ?? lstatSync(path, { throwIfNoEntry: false })
  if (!stats) return { exclude: [], withoutText: [], folders: [], repos: [], notices: [] }
  const stamp = [path, stats.ino, stats.size, stats.mtimeMs].join()
  const at = performance.now()
  if (cached?.stamp !== stamp || at > cached.at + LOOK_AGAIN_MS) cached = { stamp, at, privacy: parsePrivacy(path) }
  return cached.privacy
}

/** What the owner should be told of the file: a fault that stops all sending, and doubts that do not. */
export function checkPrivacy(): { problem: string | null; notices: string[] } {
  const [error, privacy] = attempt<Privacy, Error>(readPrivacy)
  return { problem: error?.message ?? null, notices: privacy?.notices ?? [] }
}

function listedAs(path: string, { exclude, withoutText }: Lists): Recording {
  const isListed = (folder: string): boolean => covers(folder, path)
  return exclude.some(isListed) ? 'excluded' : withoutText.some(isListed) ? 'without-text' : 'full'
}

/** The strictest choice that is known to cover a path or its repo. A listed folder covers everything beneath it. */
export function recordingOfPath(path: string): Recording {
  const privacy = readPrivacy()
  const [names, repo] = [[resolve(path), realPathOf(path)], repoRootOf(path)]
  const choices = [...names, repo].map((name) => listedAs(name, privacy))
  for (const [folder, owner] of recall().repos) {
    const choice = names.some((name) => covers(folder, name)) ? listedAs(owner, privacy) : 'full'
    // Another project may have taken a worktree's place, and nothing tells its sessions from the earlier ones.
    choices.push(choice !== 'full' && statOrNull(folder) ? 'without-text' : choice)
  }
  return strictest(choices)
}

/** Git keeps no trace of a removed worktree, so a folder that is gone may have been one of a private repo. */
function recordingOfGone(dir: string, privacy: Privacy): Recording {
  const survivor = survivorOf(dir)
  if (survivor === dir || privacy.repos.length === 0) return 'full'
  const words = (name: string): string => ` ${folded(name).replace(/[^\p{L}\p{N}]+/gu, ' ')} `
  const namesakes = privacy.repos.filter((repo) => words(relative(survivor, dir)).includes(words(basename(repo))))
  // A home that is itself a repo, for its dotfiles, says nothing about what was in it.
  const wasSubfolder = checkoutOf(survivor) && repoRootOf(survivor) !== realPathOf(homedir())
  if (wasSubfolder) return recordingOfPath(survivor)
  return strictest([
    FOREIGN.includes(survivor) ? 'full' : 'without-text',
    ...namesakes.map((repo) => listedAs(repo, privacy)),
  ])
}

/** How much may be sent of what an agent did in a folder. */
export function recordingOf(dir: string): Recording {
  const privacy = readPrivacy()
  if (privacy.folders.length === 0) return 'full'
  const repo = repoRootOf(dir)
  if (listedAs(repo, privacy) !== 'full' && listedAs(realPathOf(dir), privacy) === 'full')
    remember({ folder: resolve(dir), repo })
  return strictest([recordingOfPath(dir), isAbsolute(dir) ? recordingOfGone(resolve(dir), privacy) : 'full'])
}

export function strictest(choices: Recording[]): Recording {
  return choices.includes('excluded') ? 'excluded' : choices.includes('without-text') ? 'without-text' : 'full'
}
