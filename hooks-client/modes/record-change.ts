import { userInfo } from 'node:os'
import { attempt } from 'es-toolkit'
import { groupBy } from '@/core/group-by'
import { savedDestination } from '../api/destination'
import type { Scope } from '../install/scope'
import { repoRootOf } from '../repos/repo'
import type { Project } from '../settings/hook-file'
import { Scanner } from '../settings/scanner'
import { type ModeCommand, notePeriods, sendPeriods } from './periods'

const SEND_WITHIN_MS = 400

function account(): string {
  // A container may run as a user that has no name.
  const [, user] = attempt(() => userInfo())
  return user?.username ?? `user ${process.getuid?.()}`
}

function noteRepos(projects: Project[], now: number, command?: ModeCommand): void {
  const inRepos = projects.flatMap(({ dir, files }) => (dir ? { repo: repoRootOf(dir), files } : []))
  for (const [repo, own] of groupBy(inRepos, ({ repo }) => repo)) {
    const files = own.flatMap((project) => project.files)
    notePeriods(repo, files, now, command)
  }
}

/**
 * Runs `write`, and records the modes that it began and ended in each repo. What was there before is not put down to
 * it. If the server does not answer at once, the next shipper tells it.
 */
export async function recordingModes(
  { projects }: Pick<Scope, 'projects'>,
  write: () => void,
  endingOf: ModeCommand['endingOf'] = () => 'edited',
): Promise<void> {
  const now = Date.now()
  noteRepos(projects, now)
  write()
  const scanner = new Scanner()
  const after = [...new Set(projects.map(({ dir }) => dir))].flatMap((dir) => scanner.projects(dir))
  noteRepos(after, now, { by: account(), endingOf })
  try {
    const server = savedDestination()
    if (server) await sendPeriods(server, { timeoutMs: SEND_WITHIN_MS })
  } catch {
    // The change is made and recorded, which is all that the command answers for.
  }
}
