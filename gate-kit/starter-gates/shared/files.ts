import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { join, relative, resolve } from 'node:path'
import { projectDir } from '../../sdk'

/** A path from the project's root, in the form that options use. One outside the project starts with `..`. */
export function inProject(path: string): string {
  return relative(projectDir(), resolve(projectDir(), path))
}

export function isUnder(folder: string, path: string): boolean {
  return !/^\.\.(?:\/|$)/.test(relative(resolve(projectDir(), folder), resolve(projectDir(), path)))
}

/** A project file's text, without a byte order mark or carriage returns. Empty where there is no such file. */
export function readText(path: string): string {
  const file = resolve(projectDir(), path)
  return existsSync(file) ? new TextDecoder().decode(readFileSync(file)).replace(/\r\n?/g, '\n') : ''
}

/** The files at any depth of a project folder, sorted, as paths from the project's root. Dotfiles are left out. */
export function filesUnder(folder: string): string[] {
  const root = resolve(projectDir(), folder)
  if (!existsSync(root)) return []
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((name) => !/(?:^|\/)\.[^/]*$/.test(name) && statSync(join(root, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => inProject(join(root, name)))
    .sort()
}

/** Up to `most` lines, then a count of the rest: a long reason crowds out the work. */
export function listed(lines: string[], most = 20): string {
  const rest = lines.length - most
  return [...lines.slice(0, most), ...(rest > 0 ? [`…and ${rest} more`] : [])].join('\n')
}
