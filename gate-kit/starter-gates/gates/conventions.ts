// Checks the changed files against the house rules before a turn may end, and gives the file, the rule and the fix.
// Line rules read only the lines that changed, so the agent is never blamed for old code. It needs git.

import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { block, gate, pass, projectDir, rule } from '../../sdk'
import { listed, readText } from '../shared/files'
import { git } from '../shared/git'

// Remove a rule to switch it off.
const OPTIONS = {
  maxBlocksPerPrompt: 3,
  // Changes are counted from here. Use 'origin/main' to include what the agent has committed.
  since: 'HEAD',
  source: /\.(?:[cm]?[jt]sx?|py|go)$/,
  exempt:
    /(?:^|\/)(?:\.claude|node_modules|vendor|generated|scripts|tests?|__tests__)\/|[._](?:test|spec)\.|(?:^|\/)test_/,

  lineRules: [
    {
      name: 'float-money',
      line: /(?:price|amount|cost|balance|fee)\w{0,20}(?:\s{0,3}(?:=|:|\*)\s{0,3}(?:\d+\.\d|float\b|parseFloat\()|\.toFixed\(| float(?:32|64)\b)|(?:parseFloat|\bfloat)\([\w.]{0,40}(?:price|amount|cost|balance|fee)/i,
      fix: 'Hold money as whole cents.',
    },
    {
      name: 'plain-error',
      line: /\bthrow new Error\(|\braise Exception\(/,
      fix: "Throw one of the project's own error types.",
    },
    {
      name: 'system-clock',
      line: /\bDate\.now\(\)|\bnew Date\(\)|\bdatetime\.(?:utc)?now\(|\btime\.(?:time|Now)\(\)/,
      except: /(?:^|\/)clock\.\w+$/,
      fix: 'Take the time from the injected clock.',
    },
    {
      name: 'console-output',
      line: /\bconsole\.(?:log|info|debug|warn|error)\(|^\s*print\(|\bfmt\.Print/,
      except: /(?:^|\/)(?:logger\.\w+$|cli\/|cmd\/)/,
      fix: 'Write to the logger.',
    },
  ],
  // edited-migration: these files may be added, but never changed or deleted.
  migrations: /(?:^|\/)(?:migrations|db\/migrate)\/(?:.*\/)?\d/ as RegExp | null,
  // stale-generated: where the output exists, it must change when its source does.
  generated: [{ source: 'openapi.yaml', output: 'src/generated/', fix: 'Run the generator.' }],
  // changelog-line: where this file exists, a change to the source adds a line to it.
  changelog: 'CHANGELOG.md' as string | null,
}

interface Breach {
  where: string
  name: string
  fix: string
}

gate(
  'Stop',
  () => {
    const changes = changedFiles()
    const sources = [...changes.keys()].filter((path) => OPTIONS.source.test(path) && !OPTIONS.exempt.test(path))
    const breaches = [
      ...sources.flatMap((path) => brokenLines(path, changes.get(path) === 'A')),
      ...editedMigrations(changes),
      ...staleOutputs([...changes.keys()]),
      ...(sources.length > 0 ? missingChangelogLine(changes) : []),
    ]
    if (breaches.length === 0) return pass()
    for (const name of new Set(breaches.map((breach) => breach.name))) rule(name)
    const lines = breaches.map(({ where, name, fix }) => `${where}: ${name}: ${fix}`)
    return block(`These changes break the project's conventions:\n${listed(lines)}`)
  },
  { maxBlocksPerPrompt: OPTIONS.maxBlocksPerPrompt, wayOut: true },
)

/** Each changed path, with git's letter for it: A for added, M for modified, D for deleted, R for moved. */
function changedFiles(): Map<string, string> {
  const untracked = git('ls-files', '-z', '--others', '--exclude-standard')
  if (untracked === null) throw new Error(`${projectDir()} is not in a git repository.`)
  const changes = new Map(untracked.split('\0').map((path) => [path, 'A']))
  const diff = git('diff', '-z', '--name-status', '--find-renames=100%', '--relative', OPTIONS.since, '--')
  if (diff === null && git('rev-parse', 'HEAD')) throw new Error(`git does not know ${OPTIONS.since}.`)
  // Before the first commit, whatever is staged is new.
  if (diff === null) for (const path of git('ls-files', '-z')?.split('\0') ?? []) changes.set(path, 'A')
  for (const [, moved, letter, path] of (diff ?? '').matchAll(/(?:R100\0([^\0]+)|([A-Z]))\0([^\0]+)\0/g)) {
    changes.set(moved ?? path ?? '', letter ?? 'R')
  }
  changes.delete('')
  return changes
}

function brokenLines(path: string, isNew: boolean): Breach[] {
  const rules = OPTIONS.lineRules.filter(({ except }) => !except?.test(path))
  const found = readText(path)
    .split('\n')
    .flatMap((text, index) => {
      const broken = /^\s*(?:\/\/|#|\/?\*)/.test(text) ? [] : rules.filter(({ line }) => line.test(text))
      return broken.map(({ name, fix }) => ({ where: `${path}:${index + 1}`, name, fix, line: index + 1 }))
    })
  if (isNew || found.length === 0) return found
  const diff = git('diff', '--no-color', '--no-ext-diff', '--ignore-all-space', '-U0', OPTIONS.since, '--', path) ?? ''
  const hunks = [...diff.matchAll(/^@@ \S+ \+(\d+)(?:,(\d+))?/gm)].map(([, start, count = 1]) => ({
    first: Number(start),
    last: Number(start) + Number(count) - 1,
  }))
  return found.filter(({ line }) => hunks.some(({ first, last }) => line >= first && line <= last))
}

function editedMigrations(changes: Map<string, string>): Breach[] {
  return [...changes]
    .filter(([path, letter]) => letter !== 'A' && OPTIONS.migrations?.test(path))
    .map(([where]) => ({ where, name: 'edited-migration', fix: 'Restore this file and add a new migration.' }))
}

function staleOutputs(paths: string[]): Breach[] {
  const changed = (prefix: string) => paths.some((path) => path.startsWith(prefix))
  return OPTIONS.generated
    .filter(({ source, output }) => changed(source) && exists(output) && !changed(output))
    .map(({ source, output, fix }) => ({ where: output, name: 'stale-generated', fix: `${source} changed. ${fix}` }))
}

function missingChangelogLine(changes: Map<string, string>): Breach[] {
  const { changelog } = OPTIONS
  if (!changelog || !exists(changelog) || changes.has(changelog)) return []
  return [{ where: changelog, name: 'changelog-line', fix: 'Add a line that describes this change.' }]
}

function exists(path: string): boolean {
  return existsSync(resolve(projectDir(), path))
}
