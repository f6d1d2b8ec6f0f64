import { randomUUID } from 'node:crypto'
import pg from 'pg'

/** The server that `npm run test:postgres` starts. Without it, tests run on SQLite. */
export const POSTGRES = process.env.GATEWATCH_TEST_POSTGRES

/** The URL of a new, empty database on that server. */
export async function createPostgresDatabase() {
  const name = `gatewatch_${randomUUID().replaceAll('-', '')}`
  const client = new pg.Client(POSTGRES)
  await client.connect()
  await client.query(`CREATE DATABASE ${name}`).finally(() => client.end())
  const url = new URL(POSTGRES as string)
  url.pathname = name
  return url.href
}

/** In a run on PostgreSQL, gives a home a database of its own, which every command run there then uses. */
export async function provideDatabase(home: { env: object }) {
  const env = home.env as Record<string, string>
  if (POSTGRES) env.GATEWATCH_DATABASE_URL ??= await createPostgresDatabase()
}
