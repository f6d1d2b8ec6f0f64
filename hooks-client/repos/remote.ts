import { hash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { askGit } from './ask-git'

const URL_FORM = /^[a-z][\w+.-]*:\/\/(?:.*@)?([^/:]+)(?::\d*)?\/([^?#]+)/i
const SCP_FORM = /^(?:[^/]*@)?([^/:]{2,}):(?!\/\/)(.+)/

/**
 * A hash of the host and path of a repo's `origin`, the same over SSH and HTTPS. A URL's credentials are no part of it.
 * None where `origin` is a folder, which on another machine is another folder.
 */
export function remoteOf(root: string): string | undefined {
  if (!existsSync(join(root, '.git'))) return undefined
  const url = askGit(root, ['remote', 'get-url', 'origin'])?.toString().trim() ?? ''
  const [, host, path] = URL_FORM.exec(url) ?? SCP_FORM.exec(url) ?? []
  return path && hash('sha256', `${host}/${path.replace(/^\/|(?:\.git)?\/?$/g, '')}`.toLowerCase()).slice(0, 16)
}
