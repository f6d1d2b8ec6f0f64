import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { groupBy } from '@/core/group-by'

export const NOTICES_FILE = 'NOTICES.txt'

const LEGAL_FILE = /(?:^|\/)(?:licen[cs]e|copying|notice)(?:[-.]\w+)?(?:\.(?:md|txt))?$/i
const CODE_FILE = /\.(?:[cm]?[jt]s|json|map)$/

/** The folders of the installed packages that these files belong to. */
export function packagesOf(files: string[]): string[] {
  const folders = files.flatMap((file) => /node_modules\/(?:.*node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(file) ?? [])
  return [...new Set(folders)].filter((folder) => existsSync(join(folder, 'package.json'))).sort()
}

function licenceInReadme(folder: string): string | undefined {
  const [readme] = globSync('readme*', { cwd: folder, caseSensitiveMatch: false, absolute: true })
  return readme && /^#+ *licen[cs]e\s+([^#]+)/im.exec(readFileSync(readme, 'utf8'))?.[1]?.trim()
}

/** A package's name and its legal texts, with those of the libraries that it has bundled in its turn. */
export function noticesOf(folder: string): { title: string; text: string }[] {
  const { name, version, license, author, repository } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const files = globSync('**/{licen,copying,notice}*', {
    cwd: folder,
    ignore: '**/node_modules',
    caseSensitiveMatch: false,
  })
  const notices = files
    .filter((file) => LEGAL_FILE.test(file) && !CODE_FILE.test(file))
    .sort()
    .map((file) => ({
      title: `${name} ${version}${file.includes('/') ? ` (${file})` : ''}`,
      text: readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim(),
    }))
  if (files.some((file) => !file.includes('/'))) return notices
  if (!license) throw new Error(`${name} names no licence, so it cannot be shipped.`)
  const facts = [
    `Licence: ${license}. The package has no licence file.`,
    author?.name ?? author,
    repository?.url ?? repository,
    licenceInReadme(folder),
  ]
  return [{ title: `${name} ${version}`, text: facts.filter(Boolean).join('\n') }, ...notices]
}

/** Writes the notices of the packages that a bundler says it read, if it read any. */
export function writeNotices(target: string, files: string[]): void {
  const byText = groupBy(packagesOf(files).flatMap(noticesOf), ({ text }) => text)
  const sections = [...byText].map(([text, same]) => `${same.map(({ title }) => title).join('\n')}\n\n${text}`)
  const opening = 'This part of Gatewatch holds these libraries by others.'
  if (sections.length > 0) writeFileSync(target, `${[opening, ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`)
}
