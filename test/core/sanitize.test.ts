import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { sanitizeRun, sanitizeRuns, sanitizeValue } from '@/core/masking/sanitize'
import { MAX_TEXT_CHARACTERS, MAX_VALUE_CHARACTERS } from '@/core/masking/sanitize-value'
import { excerpt } from '@/core/masking/transcript-excerpt'
import { runSchema } from '@/core/wire/run'
import { aRun } from '../support/runs'
import { maskingCorpus, PRIVATE_KEY, TOKENS } from '../support/secrets'

const parsed = (overrides = {}) => runSchema.parse(aRun(overrides))
const sanitized = (overrides = {}) => sanitizeRun(parsed(overrides))
const token = TOKENS.github

test('an ordinary run is judged and otherwise unchanged', () => {
  const run = parsed({ exitCode: 2, stderr: 'No.', futureField: { a: 1 }, input: { future: [1, null, true] } })
  const judged = { verdict: 'block', fault: null, reason: 'No.', injectedChars: 0, masked: false, trimmed: false }
  expect(sanitizeRun(run)).toEqual({ ...run, ...judged })
})

test('a secret is masked in every text of a run', () => {
  const texts = { command: `gate ${token}`, gate: token, persona: token, stdout: token, stderr: token, future: [token] }
  const input = { tool_input: { [token]: 1, nested: [{ text: token }] } }
  const run = sanitized({ ...texts, exitCode: 2, input, notes: [{ bypass: token }], handler: { if: token } })
  expect(JSON.stringify(run)).not.toContain(token)
  expect(run).toMatchObject({ command: 'gate [masked]', reason: '[masked]', future: ['[masked]'], masked: true })
})

test('values under sensitive keys are masked, and counts of tokens are not', () => {
  const secrets = { password: 'a', DB_PASSWORD: 1234, apiKey: 'abcdefgh', headers: { Authorization: 'abcdefgh' } }
  const masked = {
    password: '[masked]',
    DB_PASSWORD: '[masked]',
    apiKey: '[masked]',
    headers: { Authorization: '[masked]' },
  }
  const plain = { input_tokens: 125674, key: 'Enter', token_count: '1234567', author: 'Ann' }
  expect(sanitizeValue({ ...secrets, ...plain })).toEqual({ ...masked, ...plain })
})

test('the verdict comes from the output as it was', () => {
  const stdout = JSON.stringify({ decision: 'block', reason: `${PRIVATE_KEY.slice(0, 300)} ${'x'.repeat(100_000)}` })
  const run = sanitized({ stdout })
  expect(() => JSON.parse(run.stdout)).toThrow()
  expect(sanitizeRun(run)).toMatchObject({ verdict: 'block', fault: null, reason: '[masked]' })
})

test("a sender's verdict stands", () => {
  expect(sanitized({ verdict: 'warn', exitCode: 2, stderr: 'No.' })).toMatchObject({ verdict: 'warn', reason: null })
  expect(sanitized({ verdict: 'block', exitCode: 2, stderr: 'No.' })).toMatchObject({ reason: 'No.' })
})

describe('the contents of a .env file', () => {
  const content = 'REGION=plainvalue\r\n# was: oldvalue\n\nexport NAME="two plainvalue"\n'
  const patch = [{ lines: ['-REGION=oldvalue', '+REGION=plainvalue'] }]

  test.each([
    ['Write', { file_path: '/app/.env', content }, { filePath: '/app/.env', structuredPatch: patch }],
    [
      'Edit',
      { file_path: '/app/.env.local', old_string: 'oldvalue', new_string: 'plainvalue' },
      { originalFile: content },
    ],
    ['MultiEdit', { file_path: 'prod.env', edits: [{ old_string: 'oldvalue', new_string: content }] }, undefined],
    ['Read', { file_path: 'C:\\app\\.env' }, { type: 'text', file: { filePath: 'C:\\app\\.env', content } }],
    ['Grep', { pattern: 'REGION', path: '.env.production' }, { content }],
    ['Bash', { command: 'cat .env | cut -d= -f2' }, { stdout: 'plainvalue' }],
    ['Bash', { command: 'cat .env*' }, content],
    ['Bash', { command: `cat > .env <<'EOF'\n${content}EOF\nls` }, undefined],
    ['Bash', { command: 'echo "REGION=plainvalue" >> .env; echo NAME=plainvalue >>.env' }, undefined],
    ['Bash', { command: "printf 'A=plainvalue\\nB=plainvalue\\n' | tee .envrc" }, undefined],
  ])('are masked in a call of %s: %j', (tool_name, tool_input, tool_response) => {
    const call = { tool_name, tool_input, tool_response }
    const run = sanitized({ input: { ...call, tool_calls: [call] }, exitCode: 2, stderr: 'Found REGION=plainvalue' })
    expect(JSON.stringify(run)).not.toMatch(/plainvalue|oldvalue/)
    expect(JSON.stringify(run.input.tool_input)).toContain('.env')
    expect(sanitizeRun(run)).toEqual(run)
  })

  test('keep the names of their variables', () => {
    expect(sanitizeValue({ file_path: '.env', content }).content).toBe(
      'REGION=[masked]\r\n[masked]\n\nexport NAME=[masked]\n',
    )
  })

  test.each(['node -p process.env.HOME', 'node -p process.env', 'cat src/env.ts .environment', '. .env/bin/activate'])(
    'are not suspected in %j',
    (command) => {
      const call = { tool_input: { command }, tool_response: { stdout: 'A=1' } }
      expect(sanitizeValue(call)).toEqual(call)
    },
  )
})

describe('a secret that only its surroundings give away', () => {
  const secret = 'plum "tart'
  const word = 'plumtart'

  test.each([
    [{ element: 'Password field', ref: 'e12', text: secret }, undefined],
    [{ selector: 'input[name="password"]', value: secret }, undefined],
    [{ fields: [{ name: 'API secret', type: 'textbox', value: secret }] }, undefined],
    [{ env: [{ name: 'DB_PASSWORD', value: secret }] }, undefined],
    [{ password: { value: secret } }, undefined],
    [{ manifest: { kind: 'Secret', stringData: { url: secret } } }, undefined],
    [{ command: ['mysql', '-u', 'root', `-p${word}`] }, { stdout: word }],
    [{ command: `mysql -p'${secret}'` }, { stdout: `Denied: ${secret}` }],
    [{ command: 'git diff .env' }, { stdout: `+A=${secret}` }],
    [{ command: 'gh auth token' }, { stdout: word }],
    [{ command: 'printenv DB_PASSWORD' }, { stdout: secret }],
    [{ command: `echo 'db:7000:shop:ann:${word}' >> ~/.pgpass` }, undefined],
    [{ file_path: '/home/ann/.pgpass' }, { file: { content: `db:7000:shop:ann:${secret}\n` } }],
    [{ file_path: '/app/a.yaml' }, { structuredPatch: [{ lines: ['   - name: DB_PASSWORD', `+    value: ${word}`] }] }],
  ])('is masked in %j, and where a gate repeats it', (tool_input, tool_response) => {
    const echo = JSON.stringify({ tool_input, tool_response })
    const run = sanitized({
      input: { tool_input, tool_response },
      exitCode: 2,
      stdout: echo,
      stderr: echo,
      notes: [{ bypass: echo }],
    })
    expect(JSON.stringify(run)).not.toMatch(/plum|tart\b/)
    expect(sanitizeRun(run)).toEqual(run)
  })

  test('is masked in the input where only the output names it, and in no run that lacks it', () => {
    const input = { tool_input: { command: `./login ${word}` }, tool_use_id: 'one' }
    const [told, untold] = sanitizeRuns([parsed({ input, stderr: `password=${word}` }), parsed({ input })])
    expect(told.inputText).toMatchObject({ json: expect.stringContaining('./login [masked]'), masked: true })
    expect(untold.run).toMatchObject({ input, masked: false })
  })

  test('leaves alone what a run is filed by', () => {
    const input = { cwd: '/srv/shop', tool_input: { command: 'DB_PASSWORD=shop make shop' } }
    expect(sanitized({ input, repo: '/srv/shop' })).toMatchObject({
      repo: '/srv/shop',
      input: { cwd: '/srv/shop', tool_input: { command: 'DB_PASSWORD=[masked] make [masked]' } },
    })
  })

  test('is masked in the error of a transcript’s call, from a part of the input that is not kept', () => {
    const input = { content: `${'line\n'.repeat(200)}PASSWORD=${word}` }
    expect(excerpt({ kind: 'call', text: `Refused ${word}`, input }).text).toBe('Refused [masked]')
  })

  test.each([
    { element: 'Search field', text: 'password reset' },
    { name: 'PASSWORD_FILE', value: 'db.txt' },
    { type: 'text', text: 'Hello' },
    { file_path: '.env.example', content: 'PORT=3000' },
  ])('is not suspected in %j', (value) => {
    expect(sanitizeValue(value)).toEqual(value)
  })
})

test('an excerpt that is cut near a secret stays as it is when it is masked again', () => {
  for (const { text } of [...maskingCorpus('secrets'), ...maskingCorpus('harmless')]) {
    for (let kept = 8; kept < text.length; kept += 5) {
      const once = excerpt({ kind: 'call', text: `${' '.repeat(500 - kept)}${text}`, input: {} })
      expect(excerpt({ kind: 'call', ...once })).toEqual(once)
    }
  }
})

test('a private key is masked where a patch holds it line by line', () => {
  const lines = [
    ' const a = 1',
    ...PRIVATE_KEY.trim()
      .split('\n')
      .map((line) => `+${line}`),
    ' const b = 2',
  ]
  const masked = sanitizeValue({ lines }).lines
  expect(masked.filter((line) => line !== '[masked]')).toEqual([lines[0], lines[1], lines.at(-2), lines.at(-1)])
})

test('no part of a secret survives where a text is cut', () => {
  for (let offset = 0; offset < 400; offset += 7) {
    const head = ' '.repeat(MAX_TEXT_CHARACTERS * 0.75 - offset)
    const tail = ' '.repeat(MAX_TEXT_CHARACTERS * 0.25 - offset)
    const text = sanitizeValue(`${head}${token} ${'.'.repeat(50_000)} password=${token.slice(4)}${tail}`)
    expect(text).not.toMatch(new RegExp(`${token.slice(0, 6)}|${token.slice(-4)}`))
  }
})

const nested = (depth: number, width: number): unknown =>
  depth === 0
    ? 'x'.repeat(300)
    : Object.fromEntries(Array.from({ length: width }, (_, n) => [`k${n}`, nested(depth - 1, width)]))

test.each([
  ['long', 'x'.repeat(10_000_000)],
  ['wide', Array(100_000).fill('x'.repeat(100))],
  ['deep', JSON.parse(`${'['.repeat(100_000)}${']'.repeat(100_000)}`)],
  ['wide and deep', nested(3, 40)],
])('an input that is too %s is trimmed, and keeps what identifies it', (_how, content) => {
  const [{ run }] = sanitizeRuns([parsed({ input: { tool_input: { file_path: '/a', content } } })])
  expect(JSON.stringify(run.input).length).toBeLessThan(MAX_VALUE_CHARACTERS)
  expect(run).toMatchObject({ trimmed: true, input: { session_id: 'session-1', tool_input: { file_path: '/a' } } })
  expect(sanitizeRun(run)).toEqual(run)
})

test('NUL and half a surrogate pair are removed, and hide no secret', () => {
  const run = sanitized({ stdout: `a\0b \ud83d 😀 ${token.slice(0, 10)}\0${token.slice(10)}` })
  expect(run.stdout).toBe('ab \ufffd 😀 [masked]')
})

test('a field named __proto__ stays a field', () => {
  const text = '{"__proto__":{"a":1}}'
  expect(JSON.stringify(sanitizeValue(JSON.parse(text)))).toBe(text)
})

test('a batch gives what each run gives alone, and shares equal inputs', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom(token, 'password=a', PRIVATE_KEY))
  const agrees = fc.property(fc.oneof(fc.jsonValue(), text), text, (value, stdout) => {
    const input = { tool_input: value, tool_use_id: 'one' }
    const runs = [parsed({ input, stdout }), parsed({ input, stderr: stdout, exitCode: 2 }), parsed()]
    const sanitized = sanitizeRuns(runs)
    const batch = sanitized.map(({ run }) => run)
    for (const { run, inputText } of sanitized) expect(inputText.json).toBe(JSON.stringify(run.input))
    expect(batch).toEqual(runs.map(sanitizeRun))
    expect(batch.map(sanitizeRun)).toEqual(batch)
    expect(batch[0].input).toBe(batch[1].input)
  })
  fc.assert(agrees, { seed: 5, numRuns: 500 })
})
