import { readFileSync } from 'node:fs'
import { lintSource } from '@secretlint/core'
import { creator } from '@secretlint/secretlint-rule-preset-recommend'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { maskText } from '@/core/masking/mask'
import { maskingCorpus, PRIVATE_KEY, randomWord, showsPartOf, TOKENS } from '../support/secrets'

const SECRET = randomWord('secret', 32)

/** Each § stands for a secret of no special shape. */
const PLACES = [
  'DB_PASSWORD=§ npm start',
  'export API_KEY="§"',
  "STRIPE_KEY='§'",
  'PGPASSWORD=§ psql',
  'AWS_SECRET_ACCESS_KEY=§',
  'aws_secret_access_key = §',
  'aws configure set aws_secret_access_key §',
  'SECRET_KEY_BASE=§\r\nDEBUG=1',
  'password: §\nport: 5432',
  'const apiKey = "§";',
  'api_key: str = "§"',
  "config['client_secret'] = '§'",
  "{ :password => '§' }",
  '{"password":"§","user":"ann"}',
  '{\\"token\\": \\"§\\"}',
  'A=1\\nAUTH_TOKEN=§\\nB=2',
  '<password>§</password>',
  'Server=db;Password=§;Timeout=5',
  'postgres://app:§@db.example.com:5432/shop',
  'redis://:§@localhost',
  'git clone https://§@example.com/a/b.git',
  'https://example.com/v1?api_key=§&page=2',
  'https://example.com/blob?sv=1&sig=§',
  'https://hooks.slack.com/services/§',
  'curl -H "Authorization: Bearer §" https://example.com',
  "curl -H 'authorization: Basic §'",
  'curl -H "X-Api-Key: §" https://example.com',
  'curl -u admin:§ https://example.com',
  'Cookie: §',
  'deploy --token § --force',
  'deploy --password=§',
  'mysql -u root -p§ shop',
  'sshpass -p § ssh -p 22 host',
  'docker login -u ann -p §',
  '//registry.example.com/:_authToken=§',
  "CREATE USER ann WITH PASSWORD '§';",
  'machine example.com login ann password §',
  'the password is § if you need it',
  'app/.env.local:3:ANYTHING=§',
]

test.each(PLACES)('masks the secret, and only the secret, in %j', (place) => {
  const secret = place.startsWith('Cookie') ? `id=${SECRET}` : SECRET
  expect(maskText(place.replace('§', secret))).toBe(place.replace('§', '[masked]'))
})

test.each([
  ['password=hunter2', 'password=[masked]'],
  ['password: swordfish', 'password: [masked]'],
  ['PASSWORD="correct horse \\"battery\\" staple" run', 'PASSWORD="[masked]" run'],
  ['DB_PASS=p@ss;w0rd!#', 'DB_PASS=[masked]'],
  ['DB_PASSWORD=Tr0ub4dor(3)x', 'DB_PASSWORD=[masked]'],
  ['DB_PASSWORD=correct.horse', 'DB_PASSWORD=[masked]'],
  ["DB_PASSWORD='$ecret1'", "DB_PASSWORD='[masked]'"],
  ['mysql://root:p@ss/w0rd@db/shop', 'mysql://root:[masked]@db/shop'],
  ['API_TOKEN=d0fde1ea-dd48-4a3d-9c89-878efc7d30d5', 'API_TOKEN=[masked]'],
  ['PASSWORD=пароль123', 'PASSWORD=[masked]'],
  [`API_TOKEN=${'a1'.repeat(5000)} next`, 'API_TOKEN=[masked] next'],
])('masks all of an awkward value: %#', (text, masked) => {
  expect(maskText(text)).toBe(masked)
})

test.each([
  'git revert 3f11b79c2a9d4e5f8a7b6c5d4e3f2a1b0c9d8e7f',
  'session d0fde1ea-dd48-4a3d-9c89-878efc7d30d5 toolu_01A09q90qw90lq917835lq9',
  'sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08',
  '/home/user/shop/src/auth/token-store.ts:12:5',
  'src/task-scheduler-with-a-long-name/disk-usage0123456789abcdefghij.ts',
  'PWD=/home/user/shop TOKEN_FILE=~/.token GOOGLE_APPLICATION_CREDENTIALS=/etc/app/key.json',
  'git@github.com:owner/repo.git ssh://git@example.com:22/repo',
  'http://localhost:3000/@vite/client https://example.com:8443/users/ann@example.com',
  'const token = await getToken(user)',
  'const password = form.password',
  'const secret = process.env.SECRET',
  'token = tokens[0]',
  'function login(password: string, token: AccessToken): void',
  'connect(password=password, token=token)',
  '{ password: hashedPassword, apiKey: config.apiKey }',
  'if (token === other || password == "") return',
  'max_tokens: 4096, input_tokens=125674, SORT_KEY=name',
  '<Row key="row-12345678" />',
  'API_KEY=$API_KEY TOKEN="${TOKEN}" PASSWORD=$(pass show db)',
  'token: ${{ secrets.GITHUB_TOKEN }}',
  'curl -H "Authorization: Bearer $TOKEN" https://example.com',
  'grep -r "password=" src && grep "BEGIN RSA PRIVATE KEY" notes',
  'SyntaxError: Unexpected token: punctuation',
  'Reset the password and the token is invalid',
  'pass: 12, fail: 0',
  'mkdir -p build && docker run -p 8080:80 app',
  'docker login --password-stdin',
])('leaves alone %j', (text) => {
  expect(maskText(text)).toBe(text)
})

const SETS = ['', '-2', '-3', '-4']
const SECRETS = SETS.flatMap((set) => maskingCorpus(`secrets${set}`))
const HARMLESS = SETS.flatMap((set) => maskingCorpus(`harmless${set}`))

test('the corpus has the rates that docs/privacy.md gives', () => {
  const missed = SECRETS.filter(({ text, secrets }) => secrets.some((secret) => showsPartOf(maskText(text), secret)))
  const touched = HARMLESS.filter(({ text }) => maskText(text) !== text)
  expect(missed.length, missed.map(({ form }) => form).join('\n')).toBeLessThanOrEqual(SECRETS.length * 0.05)
  expect(touched.map(({ form }) => form)).toEqual([])
  const docs = readFileSync(new URL('../../docs/privacy.md', import.meta.url), 'utf8')
  expect(docs).toContain(
    `| ${SECRETS.length - missed.length} of ${SECRETS.length} | ${touched.length} of ${HARMLESS.length} |`,
  )
})

test.each(['\x1b[32m', '\\e[32m', '\\033[1;32m', '\\u001b[32m'])(
  'reads through the colour code %j, and keeps it',
  (code) => {
    expect(maskText(`${code}${TOKENS.github}${code} ok`)).toBe(`${code}[masked]${code} ok`)
    expect(maskText(`${TOKENS.github.slice(0, 9)}${code}${TOKENS.github.slice(9)}`)).toBe('[masked]')
  },
)

test('a secret is masked where it recurs, but a plain word not inside another', () => {
  expect(maskText('PASSWORD=otter; echo otter spotter')).toBe('PASSWORD=[masked]; echo [masked] spotter')
  expect(maskText('TOKEN=abab12ab A_TOKEN=ab12 ababab12abab')).toBe('TOKEN=[masked] A_TOKEN=ab12 ab[masked]ab')
})

test('masks a private key as a file, as JSON, and with its end missing', () => {
  expect(maskText(`before\n${PRIVATE_KEY}after`)).toBe('before\n[masked]\nafter')
  expect(maskText(JSON.stringify({ pem: PRIVATE_KEY }))).toBe('{"pem":"[masked]\\n"}')
  expect(maskText(`before ${PRIVATE_KEY.slice(0, 200)}`)).toBe('before [masked]')
})

const surroundings = fc.string({ unit: fc.constantFrom(...'ab1 \n"\'=:/{}\\', 'é', 'token', 'password', '://', '@') })

test('a token is masked whatever stands around it', () => {
  const separator = fc.constantFrom(' ', '\n', '"', "'", '=', ':', '(', '/', '\\n', '%3D', '_')
  const token = fc.constantFrom(...Object.values(TOKENS))
  const isMasked = fc.property(surroundings, separator, token, surroundings, (before, gap, secret, after) => {
    expect(maskText(`${before}${gap}${secret} ${after}`)).not.toContain(secret.slice(-12))
  })
  fc.assert(isMasked, { seed: 2, numRuns: 3000 })
})

test('masking twice is masking once', () => {
  const texts = [
    ...PLACES.map((place) => place.replace('§', SECRET)),
    ...[...SECRETS, ...HARMLESS].map(({ text }) => text),
  ]
  const piece = fc.oneof(surroundings, fc.constantFrom(...texts))
  const isStable = fc.property(fc.array(piece, { maxLength: 4 }), fc.constantFrom(' ', '\n', ''), (pieces, gap) => {
    const once = maskText(pieces.join(gap))
    expect(maskText(once)).toBe(once)
  })
  fc.assert(isStable, { seed: 3, numRuns: 5000 })
})

test('an independent scanner finds secrets before masking, and none after', async () => {
  const content = [...Object.values(TOKENS), PRIVATE_KEY, `https://ann:${SECRET}@shop.example.org/a`].join('\n')
  const config = { rules: [{ id: 'recommended', rule: creator }] }
  const scan = async (content: string) =>
    (await lintSource({ source: { content, filePath: 'a.txt', contentType: 'text' }, options: { config } })).messages
  expect((await scan(content)).length).toBeGreaterThan(8)
  expect(await scan(maskText(content))).toEqual([])
})
