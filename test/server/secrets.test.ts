import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, expect, test } from 'vitest'
import { unpackLines } from '@/core/packs/codec'
import { EXPORT_TABLES } from '@/domain/exports/tables'
import { testDatabase } from '../support/database'
import { aRun, BLOCK } from '../support/runs'
import { writeFiles } from '../support/scratch'
import { maskingCorpus, showsPartOf } from '../support/secrets'
import { startServer, type TestServer } from '../support/server'
import { databaseOf, storedRows } from '../support/stored-rows'

// Every secret has this inside it, so one search finds any of them, in either case.
const MARK = 'Zq7Planted9X'
const BODY = `${MARK}4kTv8Rw2Yb6Nc1Hd5Jf3Lm0Ps`
const SECRETS = [
  `sk-ant-api03-${BODY}`,
  `ghp_${BODY}`,
  `AKIA${MARK.toUpperCase()}4KTV`,
  `xoxb-1234-${BODY}`,
  `sk_live_${BODY}`,
  `gatewatch_send_${BODY}abcdef`,
  `postgres://app:${MARK}@db.example/shop`,
  `DB_PASSWORD=${MARK}`,
  `Authorization: Bearer ${BODY}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${BODY}${BODY}\n-----END RSA PRIVATE KEY-----`,
]
const HARMLESS = [
  '3f786850e387550fdab836ed7dc881de89e3001b',
  '0b9f3c1e-7a52-4d68-9c41-2e8d5f6a7b30',
  '/home/user/shop/src/secret-santa/tokens.ts',
]
const NOW = new Date(Date.now() - 60_000).toISOString()

let server: TestServer
const leaksIn = (text: string) => text.match(new RegExp(`.{0,60}${MARK}`, 'gi')) ?? []

function runWith(text: string, i: number) {
  const fields = { command: `guard.sh '${text}'`, script: text, stdout: text, stderr: `No: ${text}`, unknown: text }
  const input = { tool_input: { command: `echo '${text}'` }, prompt: text, unknown: { [text]: [text] } }
  const notes = [{ bypass: text }, { rule: text }, { handoff: text }]
  return aRun({
    ...BLOCK,
    ...fields,
    id: `run-${i}`,
    gate: text,
    persona: text,
    repo: text,
    handler: { if: text },
    notes,
    input,
  })
}

function transcriptWith(text: string, i: number) {
  const line = (n: number, type: string, content: unknown) => {
    const message = { id: `msg_${i}_${n}`, role: type, content }
    return JSON.stringify({
      type,
      uuid: `${i}-${n}`,
      sessionId: `talk-${i}`,
      cwd: '/srv/shop',
      timestamp: NOW,
      message,
    })
  }
  const lines = [
    line(0, 'user', `Use ${text}`),
    line(1, 'assistant', [
      { type: 'text', text },
      { type: 'tool_use', id: `call-${i}`, name: 'Bash', input: { command: `echo '${text}'` } },
    ]),
    line(2, 'user', [
      {
        type: 'tool_result',
        tool_use_id: `call-${i}`,
        is_error: true,
        content: `PreToolUse:Bash hook error: [guard.sh]: ${text}`,
      },
    ]),
  ]
  return [`talks/talk-${i}.jsonl`, `${lines.join('\n')}\n`]
}

beforeAll(async () => {
  server = await startServer()
  const texts = [...SECRETS, ...HARMLESS]
  expect(await server.api('/api/v1/runs', { runs: texts.map(runWith) })).toMatchObject({ accepted: texts.length })
  const envFile = { tool_name: 'Write', tool_input: { file_path: '/srv/shop/.env', content: `ANYTHING=${MARK}` } }
  await server.api('/api/v1/runs', { runs: [aRun({ input: envFile })] })
  writeFiles(server.home.home, Object.fromEntries(texts.map(transcriptWith)))
  expect(await server.home.gatewatch(['import', 'talks'])).toMatchObject({ code: 0 })
  for (const [i, text] of SECRETS.entries()) {
    await server.api('/api/v1/labels', { runIds: [`run-${i}`], label: 'wrong', note: text })
    await server.api('/api/v1/flags', { runIds: [`run-${i}`], reason: text })
    await server.request('/api/v1/runs', { method: 'POST', body: `{"runs": ${text}` })
  }
})

test('planted secrets are in no table, while hashes, UUIDs and paths are left alone', async () => {
  const rows = await storedRows(databaseOf(server.home))
  const db = await testDatabase({ url: databaseOf(server.home) })
  const inputs = (await db.prisma.inputPack.findMany()).map(({ body }) => body && unpackLines(body)).join()
  for (const [table, lines] of Object.entries(rows)) expect(leaksIn(lines.join('\n')), table).toEqual([])
  expect(leaksIn(inputs)).toEqual([])
  for (const text of HARMLESS)
    for (const kept of [inputs, rows.Run?.join(), rows.Entry?.join()]) expect(kept).toContain(text)
})

test('no secret of the corpus comes back from the API, in a subject or from a search', async () => {
  const corpus = maskingCorpus('secrets')
  const runs = corpus.map(({ text, secrets }, i) =>
    aRun({ ...BLOCK, id: `form-${i}`, stderr: `Corpus holds ${secrets[0]}`, input: { tool_input: { command: text } } }),
  )
  expect(await server.api('/api/v1/runs', { runs })).toMatchObject({ accepted: corpus.length })
  const found = async (words: string) => (await server.api(`/api/v1/runs?q=${encodeURIComponent(words)}`)).runs
  expect(await found('Corpus holds')).not.toEqual([])
  for (const [i, { form, secrets }] of corpus.entries()) {
    const reply = JSON.stringify(await server.api(`/api/v1/runs/form-${i}`))
    expect(reply).toContain('"subject"')
    for (const secret of secrets) {
      expect(showsPartOf(reply, secret.slice(0, 12)), form).toBe(false)
      expect(await found(secret), form).toEqual([])
    }
  }
})

test('planted secrets are in no export, backup, file or log', async () => {
  for (const path of EXPORT_TABLES.flatMap((table) => ['csv', 'json'].map((format) => `${table}?format=${format}`))) {
    const exported = await (await server.request(`/api/v1/exports/${path}`)).text()
    expect(leaksIn(exported), path).toEqual([])
    if (path.startsWith('runs?')) expect(exported).toContain(HARMLESS[0])
  }
  await server.home.gatewatch(['backup'])
  await server.stop()
  const state = join(server.home.home, '.gatewatch')
  const files = readdirSync(state, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(state, name)).isFile(),
  )
  expect(files.join()).toContain('backups/')
  for (const name of files)
    expect(readFileSync(join(state, name), 'latin1').toLowerCase().includes(MARK.toLowerCase()), name).toBe(false)
  expect(leaksIn(server.output())).toEqual([])
})
