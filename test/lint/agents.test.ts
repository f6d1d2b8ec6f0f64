import { readFileSync } from 'node:fs'
import { build } from 'esbuild'
import { globSync } from 'tinyglobby'
import { expect, test } from 'vitest'
import { HOOK_EVENTS } from '@/core/agents/claude-code/events'
import { TOOL_NAMES } from '@/core/agents/claude-code/tools'

const read = (file: string) => readFileSync(file, 'utf8')

const FILES = globSync(['{server,domain,components,app}/**/*.{ts,tsx}', '!server/generated'])

// `Agent` is our own word too, and `hook_event_name` is the one field that the API asks of every run.
const NAMES = [...HOOK_EVENTS, ...TOOL_NAMES].filter((name) => name !== 'Agent')
const FIELDS = read('gate-kit/sdk/inputs.ts').match(/\b(?!hook_event_name)[a-z]+_[a-z_]+(?=\??:)/g) ?? []
const isPlainWord = (name: string) => /^[A-Z][a-z]+$/.test(name) && name !== 'Bash'

const CLAUDES = new RegExp(
  [
    `\\b(?:${[...NAMES.filter((name) => !isPlainWord(name)), ...FIELDS].join('|')})\\b`,
    `(?<=['\`|]|\\^\\(?(?:\\?:)?)(?:${NAMES.filter(isPlainWord).join('|')})(?=['\`|$)])`,
    String.raw`\.claude\b|CLAUDE_|mcp__`,
  ].join('|'),
  'g',
)

test('a name is told from a plain word', () => {
  const code = "event === 'Stop' || /^(Read|Grep)$/.test(input.tool_name) // Stop it first. Read PreToolUse in .claude/"
  expect(code.match(CLAUDES)).toEqual(['Stop', 'Read', 'Grep', 'tool_name', 'PreToolUse', '.claude'])
})

test('nothing above the adapter names an agent’s events, tools, input fields or paths', () => {
  expect(FILES.length).toBeGreaterThan(100)
  expect(FILES.flatMap((file) => (read(file).match(CLAUDES) ?? []).map((name) => `${file}: ${name}`))).toEqual([])
})

test('browser code reaches neither an adapter nor doctor’s rules', async () => {
  const { metafile } = await build({
    entryPoints: FILES.filter((file) => read(file).startsWith("'use client'")),
    bundle: true,
    splitting: true,
    format: 'esm',
    packages: 'external',
    outdir: 'unwritten',
    write: false,
    metafile: true,
  })
  const reached = Object.keys(metafile.inputs)
  expect(reached).toContain('domain/format.ts')
  expect(reached.filter((file) => /\/(?:agents|doctor)\//.test(file))).toEqual([])
})
