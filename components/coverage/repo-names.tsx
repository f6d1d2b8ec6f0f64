import type { ReactNode } from 'react'
import { formatNames, plural } from '@/domain/format'

/** A few repos by name, and many by their number. */
export function RepoNames({ repos }: { repos: string[] }): ReactNode {
  return <span title={repos.join(', ')}>{repos.length > 2 ? plural(repos.length, 'repo') : formatNames(repos)}</span>
}
