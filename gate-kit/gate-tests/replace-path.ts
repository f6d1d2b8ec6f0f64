import { homedir } from 'node:os'
import { relative } from 'node:path'
import { escapeRegExp } from 'es-toolkit'
import { isWithin } from '@/hooks-client/files/paths'

/** Replaces a path wherever it stands whole in a text, and not as a part of a longer one. */
export function replacePath(text: string, path: string, replacement: string): string {
  return replaceBefore(text, path, '(?![\\w./-])', replacement)
}

/** Repoints the paths at and under an absolute folder. /work/shop-admin is not under /work/shop. */
export function moveFolder(text: string, folder: string, target: string): string {
  return /^\/./.test(folder) ? replaceBefore(text, folder, '(?![\\w.-])', target) : text
}

/** The same, and also where a shell would spell the folder from the home. */
export function moveFolderOfThisUser(text: string, folder: string, target: string): string {
  const moved = moveFolder(text, folder, target)
  if (!isWithin(homedir(), folder)) return moved
  const [from, to] = [folder, target].map((path) => relative(homedir(), path))
  const homes = from ? ['~', '$HOME', '$HOME"', '${HOME}', '${HOME}"'] : []
  return homes.reduce((so, home) => replaceBefore(so, `${home}/${from}`, '(?![\\w.-])', `${home}/${to}`), moved)
}

function replaceBefore(text: string, path: string, boundary: string, replacement: string): string {
  if (!text.includes(path)) return text
  return text.replace(new RegExp(`(?<![\\w./-])${escapeRegExp(path)}${boundary}`, 'g'), () => replacement)
}
