import { z } from 'zod'
import { FORGOTTEN } from '@/core/vocabulary'
import { formatNames, plural } from './format'
import { exactText, writtenText } from './request-fields'

const SHORTEST_TEXT = 4
export const LONGEST_FORGOTTEN_TEXT = 20_000

export const forgetRequestSchema = z
  .strictObject({
    session: exactText(200).min(1).optional(),
    /** Its name or its path. */
    repo: exactText(1000).min(1).optional(),
    text: writtenText(LONGEST_FORGOTTEN_TEXT)
      .min(SHORTEST_TEXT, `give at least ${SHORTEST_TEXT} characters`)
      .refine(
        (text) => text.length < SHORTEST_TEXT || !FORGOTTEN.includes(text.toLowerCase()),
        `is part of ${FORGOTTEN}, which takes its place`,
      )
      .optional(),
    /** The text that 0.2.0 kept, and that is past its time by today's rule. */
    expired: z.literal(true).optional(),
  })
  .refine((request) => Object.keys(request).length === 1, 'Give one of session, repo, text and expired.')
export type ForgetRequest = z.infer<typeof forgetRequestSchema>

const NOUNS = {
  repos: 'repo',
  sessions: 'session',
  runs: 'run',
  steps: 'transcript step',
  labels: 'label',
  flags: 'flag',
  others: 'other record',
}
export type ForgetCounts = Partial<Record<keyof typeof NOUNS, number>>

export interface ForgetPreview {
  /** What is deleted; or, for a text, what it is taken out of. */
  counts: ForgetCounts
  /** How many ids and settings hold the text. They stay as they are. */
  inIds: number
  /** The path of the repo, where it is known. */
  repoKey: string | null
  /** Where the repo's other machines keep it. */
  otherPaths: string[]
  /** Whether the session or repo is stored, or was forgotten before. */
  isKnown: boolean
}

export interface ForgetReply extends ForgetPreview {
  /** `isCertain` is false for a backup that was not searched. */
  backups: { path: string; isCertain: boolean }[]
  /** On PostgreSQL, old versions of rows outlast their deletion. */
  needsVacuum: boolean
}

/** `1 session, 12 runs and 3 labels`; empty where there is nothing. */
function describeCounts(counts: ForgetCounts): string {
  const parts = Object.entries(NOUNS).flatMap(([name, noun]) => {
    const count = counts[name as keyof ForgetCounts]
    return count ? plural(count, noun) : []
  })
  return formatNames(parts, parts.length)
}

/** What is about to happen, in sentences. */
export function describeForgetting(request: ForgetRequest, { counts, inIds }: ForgetPreview): string[] {
  const what = describeCounts(counts)
  if (request.expired)
    return [what ? `This deletes the expired text of ${what}. Counts stay.` : 'No text is past its time.']
  if (request.text === undefined) {
    const later = request.session
      ? 'Nothing of this session will be recorded again.'
      : 'Its past will not be imported again. New work in it is recorded unless privacy.json excludes it.'
    return [what ? `This deletes ${what}.` : 'The database holds nothing of it.', later]
  }
  return [
    what ? `The text is in ${what}, where ${FORGOTTEN} takes its place.` : 'No recorded text holds it.',
    ...(inIds > 0 ? [`It is also part of ${plural(inIds, 'id or setting', 'ids or settings')}, where it stays.`] : []),
    'It will be left out of whatever arrives later.',
  ]
}

/** Where it may still be, once it has left the database. */
export function describeRemains({ backups, needsVacuum }: ForgetReply): string[] {
  const vacuum =
    'PostgreSQL keeps old versions of rows in its files until you run VACUUM (FULL, ANALYZE). Its write-ahead log, replicas and dumps keep them for as long as you keep those.'
  return [
    ...backups.map(({ path, isCertain }) => `This backup ${isCertain ? 'still holds' : 'may still hold'} it: ${path}`),
    ...(needsVacuum ? [vacuum] : []),
  ]
}
