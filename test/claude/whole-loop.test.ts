import { join } from 'node:path'
import { expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { runClaude } from '../support/claude/run-claude'
import { emptyRepo } from '../support/gate-project'
import { scratchHome, writeFiles } from '../support/scratch'
import { startServer } from '../support/server'

const WARNING = `echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse","additionalContext":"Look it up first."}}'`
/** Warns unless the call holds a phrase. */
const PHRASE_CHECK = `#!/bin/sh\ngrep -q 'I looked it up' || ${WARNING}\n`
/** Warns on a question to the human, unless the transcript shows a lookup. */
const REBUILT = `#!/bin/sh
input=$(cat)
case $input in *ask-human*) ;; *) exit 0 ;; esac
transcript=$(printf %s "$input" | sed 's/.*"transcript_path":"\\([^"]*\\)".*/\\1/')
grep -qs '"name":"Read","input":' "$transcript" || ${WARNING}
`

test('a noisy gate is found, labelled, flagged, rebuilt, replayed and tested, and its flag closes', async () => {
  const command = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/look-it-up.sh'
  const notes = Array.from({ length: 56 }, (_, i) => `notes/${i}.md`)
  const dir = emptyRepo({
    '.claude/settings.json': { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command }] }] } },
    '.claude/hooks/look-it-up.sh': PHRASE_CHECK,
    ...Object.fromEntries(notes.map((path) => [path, 'A note.'])),
  })
  const home = scratchHome()
  const gatewatch = (...args) => home.gatewatch(args, { cwd: dir })
  expect((await gatewatch('install', dir, '--yes')).code).toBe(0)

  const shell = (text) => ({ tool: 'Bash', input: { command: `echo ${text}` } })
  const read = (path) => ({ tool: 'Read', input: { file_path: join(dir, path) } })
  const work = (turns) => runClaude(dir, { turns, allowedTools: ['Bash', 'Read'] }, home.home)
  await work([
    shell('ask-human which port'),
    ...notes.map(read),
    shell('I looked it up'),
    shell('ask-human which colour'),
  ])

  const server = await startServer({ home })
  const gateNow = async () => (await server.api('/api/v1/gates')).gates[0]
  const findingKinds = async () => (await server.api('/api/v1/findings')).findings.map(({ kind }) => kind)
  // The transcript may arrive first. Its records then give way to the tap's runs, which have other ids.
  const observed = async () =>
    (await server.api('/api/v1/runs?limit=100')).runs.filter(({ source }) => source === 'observed').length
  await expect.poll(observed).toBe(59)
  expect(await gateNow()).toMatchObject({ name: 'look-it-up', runs: 59, fires: 58 })
  expect(await findingKinds()).toContain('noisy')

  const gateId = (await gateNow()).id
  const { runs: questions } = await server.api('/api/v1/runs?verdict=fires&q=ask-human')
  const [afterLookup, beforeLookup] = questions.map(({ id }) => id)
  await server.api('/api/v1/labels', { filter: { gateId, tool: 'Read' }, label: 'wrong' })
  await server.api('/api/v1/labels', { runIds: [afterLookup], label: 'wrong' })
  await server.api('/api/v1/labels', { runIds: [beforeLookup], label: 'right' })
  const flag = await server.api('/api/v1/flags', { gateId, reason: 'It scolds the research that it wants.' })

  writeFiles(dir, { 'rebuilt.sh': REBUILT })
  const replay = JSON.parse((await gatewatch('replay', 'look-it-up', '--command', './rebuilt.sh', '--json')).stdout)
  expect(replay.exact).toMatchObject({
    runs: 59,
    firesAfter: 1,
    flips: { fixed: 57, lost: 0, new: 0, fired: 0, broken: 0 },
  })

  expect((await gatewatch('cases', 'look-it-up', '--limit', '5')).stdout).toContain('5 must pass, 1 must fire')
  const testStatus = async () => (await server.api('/api/v1/tests')).gates[0].status
  expect(JSON.parse((await gatewatch('test', '--json')).stdout)).toMatchObject({ passed: 1, failed: 5 })
  expect(await testStatus()).toBe('failing')
  writeFiles(dir, { '.claude/hooks/look-it-up.sh': REBUILT })
  expect((await gatewatch('test')).code).toBe(0)
  expect(await testStatus()).toBe('both-ways')
  expect(await gateNow()).toMatchObject({ runs: 59, fires: 58 })

  await work(notes.slice(0, 3).map(read))
  await expect.poll(observed).toBe(62)
  expect(await gateNow()).toMatchObject({ runs: 62, fires: 58 })
  expect(await findingKinds()).not.toContain('noisy')

  const page = await openPage(server.link)
  await page.goto(`${server.url}/flags/${flag.id}`)
  expect(await page.getByRole('region', { name: 'Replay' }).innerText()).toContain('57 false positives fixed')
  await server.api(`/api/v1/flags/${flag.id}`, { status: 'fixed' }, 'PATCH')
  expect((await server.api('/api/v1/flags')).flags).toMatchObject([{ status: 'fixed', changes: [expect.anything()] }])
})
