import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { globSync } from 'tinyglobby'
import { afterAll } from 'vitest'
import { bookmarkRequestSchema, transcriptBatchSchema } from '@/core/wire/transcript'
import { findTranscripts } from '@/hooks-client/transcripts/find-transcripts'
import { Importer } from '@/hooks-client/transcripts/importer'
import { findBookmarks } from '@/server/ingest/bookmarks'
import { ingestTranscripts } from '@/server/ingest/ingest-transcripts'
import { listRuns } from '@/server/read/runs/runs'
import type { Database } from '@/server/store/database/database'
import { allGates } from '@/server/store/gates'
import { ALL_TIME, countRuns } from '@/server/store/runs/count-runs'
import { testDatabase } from './database'
import { PROJECT_ROOT, scratchDir, writeFiles } from './scratch'
import { listen, sealedListener } from './sealed-server'

const closers: (() => void)[] = []
afterAll(() => {
  for (const close of closers) close()
})

/** The real importer and a real database, joined over HTTP without the web build. */
export async function importRig() {
  const db = await testDatabase()
  const bodies: string[] = []
  const { url, close } = await listen(
    sealedListener('', async (path, body) => {
      bodies.push(JSON.stringify(body))
      try {
        return Response.json(
          path.endsWith('/bookmarks')
            ? { bookmarks: await findBookmarks(db, bookmarkRequestSchema.parse(body).files) }
            : await ingestTranscripts(db, transcriptBatchSchema.parse(body)),
        )
      } catch (error) {
        return Response.json({ error: String(error) }, { status: 500 })
      }
    }),
  )
  closers.push(close)
  const destination = { url, token: '' }
  const send = async (...paths: string[]) => new Importer(destination).import(await findTranscripts(paths))
  return { db, destination, bodies, send }
}

/** A recorded session, moved to a scratch repo that has the settings of its day unless `withSettings` is false. */
export function recording(name: string, { withSettings = true } = {}) {
  const source = join(PROJECT_ROOT, 'test', 'fixtures', 'transcripts', name)
  const repo = writeFiles(join(scratchDir(), 'shop'), { '.git/HEAD': '' })
  const read = (file: string) => readFileSync(join(source, file), 'utf8').replaceAll('/home/user/shop', repo)
  if (withSettings) writeFiles(repo, { '.claude/settings.json': read('settings.json') })
  const names = globSync('**', { cwd: join(source, 'sessions') }).sort()
  const files = Object.fromEntries(names.map((file) => [file, read(`sessions/${file}`)]))
  return { repo, files, dir: writeFiles(scratchDir(), files), truth: () => JSON.parse(read('truth.json')).runs }
}

/** What the tap would have sent for the runs that the hooks logged about themselves. */
export function tapRunsOf({ repo, truth }: ReturnType<typeof recording>) {
  const settings = JSON.parse(readFileSync(join(repo, '.claude', 'settings.json'), 'utf8'))
  const commands = Object.values<{ hooks: { command: string }[] }[]>(settings.hooks)
    .flat()
    .flatMap(({ hooks }) => hooks.map(({ command }) => command))
  return truth().map(({ hook, event, startedAt, endedAt, verdict, exitCode, stdout, stderr, ...input }, i) => ({
    id: `tap-${i}`,
    command: commands.find((command) => command.endsWith(hook)),
    input: { ...input, hook_event_name: event },
    timedOut: verdict === 'timeout',
    durationMs: endedAt ? endedAt - startedAt : 0,
    ...{ repo, startedAt, exitCode: exitCode ?? null, stdout, stderr },
  }))
}

/** Runs by gate, verdict and source, such as `{'lint block transcript': 1}`. */
export async function countsOf(db: Database) {
  const names = new Map((await allGates(db)).map(({ id, name }) => [id, name]))
  const counts: Record<string, number> = {}
  for (const { gateId, verdict, source, runs } of await countRuns(db, ALL_TIME, ['gateId', 'verdict', 'source'])) {
    const key = `${names.get(gateId)} ${verdict} ${source}`
    counts[key] = (counts[key] ?? 0) + runs
  }
  return counts
}

/** Oldest first. */
export async function runsOf(db: Database) {
  return (await listRuns(db, ALL_TIME, { limit: 1000 })).runs.reverse()
}

/** All that an import leaves, less the ids that depend on the order of arrival. */
export async function contentsOf(db: Database) {
  const sorted = (rows: object[]) => rows.map((row) => JSON.stringify(row)).sort()
  return {
    counts: await countsOf(db),
    runs: sorted((await runsOf(db)).map(({ gateId: _, ...run }) => run)),
    entries: await db.rows(sql`
      SELECT e."id", n."key", "kind", "at", "text", "input", "outcome", "promptId", "agentType", "outputTokens"
      FROM "Entry" e JOIN "Session" n ON n."id" = e."sessionId" ORDER BY e."id"`),
    usage: sorted(await db.rows(sql`SELECT "model", "messages", "inputTokens", "outputTokens" FROM "Usage"`)),
    activity: sorted(await db.rows(sql`SELECT "kind", "name", "tool", "calls" FROM "Activity"`)),
  }
}
