import { isAbsolute } from 'node:path'
import { callApi } from '../api/api'
import type { Destination } from '../api/destination'
import { readPrivacy, recordingOf } from './privacy'

export interface StoredRepo {
  name: string
  key: string
  otherPaths?: string[]
}

/** The repos that privacy.json excludes, and that the server holds from before. It takes the owner's token to ask. */
export async function excludedButStored(server: Destination, signal?: AbortSignal): Promise<StoredRepo[]> {
  if (readPrivacy().exclude.length === 0) return []
  const { repos } = await callApi<{ repos: StoredRepo[] }>(server, '/api/v1/repos', { timeoutMs: 5000, signal })
  const isExcluded = (path: string): boolean => isAbsolute(path) && recordingOf(path) === 'excluded'
  return repos.filter(({ key, otherPaths = [] }) => [key, ...otherPaths].some(isExcluded))
}
