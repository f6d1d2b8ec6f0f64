import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, existsSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { saveDestination, savedDestination } from '@/hooks-client/api/destination'
import { scratchHome, writeFiles } from '../support/scratch'
import { sealedListener } from '../support/sealed-server'
import { startServer } from '../support/server'
import { acknowledge, standInServer } from '../support/stand-in-server'
import { tappedHome, writeCapture } from '../support/tap'

const server = await startServer()

test('connect saves a server only once it has taken the token', async () => {
  const { gatewatch, state } = tappedHome()
  const portal = await standInServer()
  portal.answer = () => ({ status: 200, body: '<html>' })
  const refusals = [
    [[server.url, '--token', 'wrong'], 'refused the token'],
    [[server.url], 'A token is needed'],
    [[server.url, '--token', 'two wörds'], 'not a token'],
    [['localhost:4777', '--token', 'a'], 'address must be such as'],
    [[portal.destination.url, '--token', 'a'], 'is not Gatewatch'],
  ] as const
  for (const [args, message] of refusals) {
    expect(await gatewatch(['connect', ...args])).toMatchObject({ code: 1, stderr: expect.stringContaining(message) })
  }
  expect(existsSync(state('server.json'))).toBe(false)

  expect(await gatewatch(['connect', server.link], { env: { GATEWATCH_TOKEN: server.token } })).toMatchObject({
    code: 0,
    stderr: '',
  })
  expect(savedDestination()).toEqual({ url: server.url, token: server.token })
})

test('a command says what is wrong with GATEWATCH_URL or GATEWATCH_TOKEN, and quotes no secret', async () => {
  const portal = await standInServer()
  portal.answer = () => ({ status: 200, body: '<html>' })
  const outcome = (GATEWATCH_URL: string, GATEWATCH_TOKEN = server.token) =>
    scratchHome({ GATEWATCH_URL, GATEWATCH_TOKEN }).gatewatch(['outcome', 'session-1', 'pass'])
  const refusals = [
    [await outcome(server.url.replace('http://', '')), 'GATEWATCH_URL must be'],
    [await outcome(server.url.replace('//', '//me:hunter2@')), 'GATEWATCH_URL must be'],
    [await outcome(server.url, 'hunter2\nhunter2'), 'GATEWATCH_TOKEN must be'],
    [await outcome(portal.destination.url), 'is not Gatewatch'],
  ] as const
  for (const [{ code, stderr }, message] of refusals) {
    expect([code, stderr.split('\n')]).toEqual([1, [expect.stringContaining(message), '']])
    expect(stderr).not.toContain('hunter2')
  }
  expect((await outcome(` ${server.link}\r`, `${server.token}\r`)).code).toBe(0)
})

test('a certificate that is not trusted is named, with the variable that makes it so', async () => {
  const { gatewatch, home } = scratchHome()
  const pem = join(home, 'server.pem')
  // The LibreSSL of macOS names the curve only when it is told to.
  const request =
    'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:named_curve -subj /CN=test -addext subjectAltName=IP:127.0.0.1'
  const keys = execFileSync('openssl', [...request.split(' '), '-keyout', '-'], { stdio: 'pipe' })
  writeFileSync(pem, keys)
  const proxy = createServer(
    { key: keys, cert: keys },
    sealedListener('a', async () => Response.json(acknowledge([]).body)),
  )
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void proxy.close())
  const connect = ['connect', `https://127.0.0.1:${proxy.address().port}`, '--token', 'a']
  expect((await gatewatch(connect)).stderr).toMatch(/certificate .* is not trusted .* NODE_EXTRA_CA_CERTS/)
  expect((await gatewatch(connect, { env: { NODE_EXTRA_CA_CERTS: pem } })).code).toBe(0)
})

test('runs flow from another machine, and its drops and refused runs are counted on the dashboard', async () => {
  const { gatewatch, run, home, state } = tappedHome({ shipper: true })
  await gatewatch(['connect', server.url, '--token', server.token])
  expect(await gatewatch(['status'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('no wrapped hook has run'),
  })

  appendFileSync(state('spool', 'drops'), 'bbb')
  writeCapture(home, { startedAt: Date.UTC(1980, 0, 1) })
  await run('exit 2')
  const findings = async () => (await server.api('/api/v1/findings')).findings.filter(({ gate }) => gate === null)
  await expect.poll(findings).toMatchObject([
    { kind: 'runs-dropped', message: expect.stringMatching(/^3 runs on .* were not recorded/) },
    { kind: 'runs-rejected', message: expect.stringMatching(/^1 run on .* was refused.*startedAt/) },
  ])
  await expect.poll(async () => (await server.api('/api/v1/runs')).runs).toMatchObject([{ verdict: 'block' }])

  const { code, stdout } = await gatewatch(['status'])
  expect([code, stdout]).toEqual([0, expect.stringMatching(/^Data is flowing\./)])
  expect(stdout).toMatch(/3 runs not recorded/)
  expect(stdout).toMatch(/1 run refused.*startedAt.*rejected\.jsonl/)
})

type Home = ReturnType<typeof tappedHome>

async function pointAtStandIn(prepare: (standIn: Awaited<ReturnType<typeof standInServer>>) => void) {
  const standIn = await standInServer()
  prepare(standIn)
  saveDestination(standIn.destination)
}

test.each([
  ['No server is known', ({ state }: Home) => rmSync(state('server.json'))],
  ['server.json cannot be read', ({ state }: Home) => writeFileSync(state('server.json'), '{"url":')],
  ["refuses this machine's token", () => saveDestination({ url: server.url, token: 'revoked' })],
  ['Runs wait in the spool until', () => pointAtStandIn((standIn) => standIn.close())],
  ['If it is frozen', () => pointAtStandIn((standIn) => Object.assign(standIn, { answer: () => null }))],
  ['The spool cannot be written', ({ state }: Home) => rmSync(state('spool', 'raw'), { recursive: true })],
  ['privacy.json', ({ state }: Home) => writeFileSync(state('privacy.json'), '[')],
  ['no shipper is running', ({ home }: Home) => writeCapture(home)],
])('status says: %s', async (message, breakIt) => {
  const home = tappedHome({ shipper: true })
  saveDestination({ url: server.url, token: server.token })
  await breakIt(home)
  const { code, stdout } = await home.gatewatch(['status'])
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^Data is not flowing\./)])
  expect(stdout).toContain(message)
})

test('status counts the transcript lines that could not be read', async () => {
  const { gatewatch, home } = tappedHome()
  await gatewatch(['connect', server.url, '--token', server.token])
  writeFiles(home, { '.claude/projects/shop/session.jsonl': 'not JSON\n' })
  await gatewatch(['import'])
  expect((await gatewatch(['status'])).stdout).toMatch(/Transcripts +Skipped 1 bad line/)
})

test('status on a new machine says what to run, and writes nothing', async () => {
  const { gatewatch, home } = scratchHome()
  const status = JSON.parse((await gatewatch(['status', '--json'])).stdout)
  expect(status).toMatchObject({
    flowing: false,
    hasTap: false,
    problems: [expect.stringContaining('gatewatch start')],
  })
  expect(existsSync(`${home}/.gatewatch`)).toBe(false)
})

test('status finds no fault in a server with no tap, and says what a tap would add', async () => {
  const { code, stdout } = await server.home.gatewatch(['status'])
  expect([code, stdout]).toEqual([0, expect.stringMatching(/only from transcripts.*gatewatch install/s)])
})

test('a damaged server.json gets one clear line, and start replaces it', async () => {
  const home = scratchHome()
  writeFiles(home.home, { '.gatewatch/server.json': '{"url":', '.gatewatch/transcripts.json': '{"files"' })
  for (const command of ['report', 'token', 'collect']) {
    const line = /^gatewatch: .*server\.json cannot be read\. Run `gatewatch start`.*\n$/
    expect(await home.gatewatch([command])).toMatchObject({ code: 1, stderr: expect.stringMatching(line) })
  }
  await startServer({ home })
  expect(await home.gatewatch(['status'])).toMatchObject({ code: 0, stderr: '' })
})
