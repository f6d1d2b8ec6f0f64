import { test } from 'vitest'
import { type RaisedEvent, record, SCENES } from '../support/verdicts/record'

// The judge is tested against these tables. With a newer CLI, a failure here shows what changed; `-u` records it.
test.concurrent.for(Object.keys(SCENES) as RaisedEvent[])('what Claude Code does on %s', async (event, { expect }) => {
  const table = (await record(event)).map((row) => `${JSON.stringify(row)}\n`).join('')
  await expect(table).toMatchFileSnapshot(`../fixtures/verdicts/events/${event}.jsonl`)
})
