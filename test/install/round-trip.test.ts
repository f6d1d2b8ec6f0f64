import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { unwrapCommand, wrapCommand } from '@/core/shell/wrapped-command'
import { applyChanges } from '@/hooks-client/install/apply'
import { type Direction, planRewrite } from '@/hooks-client/install/plan'
import { resolveScope } from '@/hooks-client/install/scope'
import { aRepo, SETTINGS, useHome } from '../support/project'
import { writeFiles } from '../support/scratch'
import { quotedWrapper } from '../support/tap'

const pieces = fc.constantFrom(
  "'",
  '"',
  '\\',
  "'\\''",
  '\\u0027',
  '\n',
  '\t',
  '/',
  '$&',
  '$1',
  '#',
  '&',
  ' ',
  'é',
  '😀',
  '\u2028',
  'echo',
)
const command = fc.array(pieces, { minLength: 1, maxLength: 12 }).map((parts) => `x${parts.join('')}`)

/** A JSON string in which any character may be spelled the long way. */
const literal = fc.tuple(command, fc.infiniteStream(fc.nat(3))).map(([text, choices]) => {
  const spell = (char: string) => {
    const choice = choices.next().value
    if (choice > 1) return choice === 2 && char === '/' ? '\\/' : JSON.stringify(char).slice(1, -1)
    const units = char.split('').map((unit) => unit.charCodeAt(0).toString(16).padStart(4, '0'))
    return units.map((hex) => `\\u${choice ? hex : hex.toUpperCase()}`).join('')
  }
  return `"${[...text].map(spell).join('')}"`
})

const settingsText = fc
  .tuple(
    fc.array(literal, { minLength: 1, maxLength: 4 }),
    fc.constantFrom('', ' ', '\r\n\t', '\n  '),
    fc.constantFrom('', '\ufeff'),
  )
  .map(([literals, gap, mark]) => {
    const handlers = literals.map(
      (text) => `{"command":"first",${gap}"type":"command","comm\\u0061nd"${gap}:${text},"x":1.0}`,
    )
    return `${mark}{${gap}"statusLine":{"type":"command","command":"it's"},"hooks":{"Stop":[{"hooks":[${handlers.join(`,${gap}`)}]}]}}${gap}`
  })

test('install changes only the commands, does so once, and uninstall gives back every byte', () => {
  useHome()
  const repo = aRepo()
  const rewrite = (direction: Direction) => {
    applyChanges(planRewrite(direction, resolveScope([repo])).changes)
    return readFileSync(join(repo, SETTINGS), 'utf8')
  }
  const parse = (text: string) => JSON.parse(text.replace('\ufeff', ''))
  fc.assert(
    fc.property(settingsText, (original) => {
      writeFiles(repo, { [SETTINGS]: original })
      const expected = parse(original)
      for (const handler of expected.hooks.Stop[0].hooks) handler.command = wrapCommand(handler.command)
      const installed = rewrite('install')
      expect(parse(installed)).toEqual(expected)
      expect(rewrite('install')).toBe(installed)
      expect(rewrite('uninstall')).toBe(original)
    }),
    { seed: 7, numRuns: 150 },
  )
})

test("install replaces 0.2.0's wrapper, and uninstall gives back every byte from either", () => {
  useHome()
  const repo = aRepo()
  const settings = (literal: string) => `{"hooks":{"Stop":[{"hooks":[{"type":"command","command":${literal}}]}]}}`
  const rewritten = (text: string, direction: Direction) => {
    writeFiles(repo, { [SETTINGS]: text })
    applyChanges(planRewrite(direction, resolveScope([repo])).changes)
    return readFileSync(join(repo, SETTINGS), 'utf8')
  }
  /** As 0.2.0 wrote it, with the original's spelling kept. */
  const quoted = (literal: string) => {
    const units = literal.slice(1, -1).match(/\\u[\da-f]{4}|\\.|./gis) ?? []
    const body = units.map((unit) => (JSON.parse(`"${unit}"`) === "'" ? `${unit}\\\\''` : unit))
    return `${JSON.stringify(quotedWrapper('')).slice(0, -2)}${body.join('')}'"`
  }
  fc.assert(
    fc.property(literal, (original) => {
      const installed = rewritten(settings(original), 'install')
      const inBoth = quoted(installed.slice(installed.indexOf('"test -s'), -6))
      expect(unwrapCommand(JSON.parse(quoted(original)))).toBe(JSON.parse(original))
      for (const old of [quoted(original), inBoth].map(settings)) {
        expect(rewritten(old, 'install')).toBe(installed)
        expect(rewritten(old, 'uninstall')).toBe(settings(original))
      }
    }),
    { seed: 7, numRuns: 50 },
  )
})

test('a wrapper is known as a transcript shows it', () => {
  expect(unwrapCommand(wrapCommand('a\nb').replaceAll('\n', '␤'))).toBe('a\nb')
  expect(unwrapCommand(wrapCommand('echo ␤'))).toBe('echo ␤')
})

test('text that only begins like a wrapper is not one', () => {
  expect(unwrapCommand(`${quotedWrapper('a')} && echo 'b'`)).toBeNull()
  expect(unwrapCommand(quotedWrapper('').slice(0, -1))).toBeNull()
  expect(unwrapCommand(wrapCommand('a').replace('\n', ' && '))).toBeNull()
})
