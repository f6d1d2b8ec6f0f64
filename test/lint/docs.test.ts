import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { FINDING_KINDS } from '@/domain/findings/kinds'
import * as rules from '@/hooks-client/doctor/rules'
import { scratchHome } from '../support/scratch'

const read = (file: string) => readFileSync(file, 'utf8')
const matches = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0])

/** Those of `words` that a page lacks. There must be some to look for. */
function missingFrom(page: string, words: string[]) {
  expect(words.length).toBeGreaterThan(0)
  return words.filter((word) => !new RegExp(`(?<![\\w-])${word}(?![\\w-])`).test(read(page)))
}

function anchorsOf(page: string) {
  const headings = matches(read(page).replace(/```.*?```/gs, ''), /^#+ (.*)/gm)
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )
}

test.each(globSync(['*.md', 'docs/*.md', '{core/agents,domain,hooks-client,test}/README.md']))(
  'the links and tests that %s names exist',
  (page) => {
    const brokenLinks = matches(read(page), /\]\((?!https?:)([^)]+)\)/g).filter((link) => {
      const [path, anchor] = link.split('#')
      const target = path ? join(dirname(page), path) : page
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))
    })
    const missingTests = matches(read(page), /`(?:test\/)?([\w/-]+\.test\.ts)`/g).filter(
      (file) => !existsSync(join('test', file)),
    )
    expect([...brokenLinks, ...missingTests]).toEqual([])
  },
)

test('cli.md has every command and option', async () => {
  const { gatewatch } = scratchHome()
  const commands = matches((await gatewatch(['--help'])).stdout.split('Commands:')[1], /^ {2}(\w+)/gm)
  const helps = await Promise.all(commands.map((command) => gatewatch(['help', command])))
  const options = helps.flatMap(({ stdout }) => matches(stdout, /--(?!help)[\w-]+/g))
  expect(missingFrom('docs/cli.md', [...commands, ...options])).toEqual([])
})

test('cli.md has every variable that a user can set or read', () => {
  const sources = globSync(['{cli,core,gate-kit,server,hooks-client}/**/*.{ts,sh}', '!server/generated'])
    .map(read)
    .join()
  const variables = matches(sources, /GATEWATCH_[A-Z_]+/g).filter((name) => name !== 'GATEWATCH_SERVER')
  expect(missingFrom('docs/cli.md', variables)).toEqual([])
})

test('every kind of finding has a row, in findings.md or doctor.md', () => {
  const firstCells = matches(read('docs/findings.md') + read('docs/doctor.md'), /^\| (`[^|]+)\|/gm)
  const listed = matches(firstCells.join(), /`([\w-]+)`/g)
  expect(FINDING_KINDS.filter((kind) => !listed.includes(kind))).toEqual([])
})

test('doctor.md has every rule', () => {
  expect(
    missingFrom(
      'docs/doctor.md',
      Object.values(rules).map(({ kind }) => kind),
    ),
  ).toEqual([])
})
