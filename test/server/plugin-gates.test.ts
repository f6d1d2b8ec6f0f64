import { randomUUID } from 'node:crypto'
import { expect, test } from 'vitest'
import { pluginCommand } from '@/core/shell/plugin-command'
import { handlerKey, resolveHandlers } from '@/server/ingest/link/handlers'
import { testDatabase } from '../support/database'
import { startServer } from '../support/server'

test("runs from before a plugin was known follow its gate, unless they could be another's", async () => {
  const server = await startServer()
  const run = (script, plugin?) => ({
    id: randomUUID(),
    startedAt: Date.now(),
    durationMs: 1,
    command: pluginCommand(plugin, `python3 \${CLAUDE_PLUGIN_ROOT}/${script}.py`),
    input: { hook_event_name: 'Stop' },
    exitCode: 0,
  })
  await server.api('/api/v1/runs', { runs: [run('own'), run('shared')] })
  await server.api('/api/v1/runs', { runs: [run('own', 'a'), run('shared', 'a'), run('shared', 'b')] })
  const { gates } = await server.api('/api/v1/gates')
  expect(Object.fromEntries(gates.map(({ name, runs }) => [name, runs]))).toEqual({
    'a:own': 2,
    'a:shared': 1,
    'b:shared': 1,
    shared: 1,
  })
})

test.each([
  ['node-1a2b', 'protect'],
  ['My guard', 'My guard'],
])('a gate recorded behind a launcher as %j keeps its history, as %j', async (before, after) => {
  const db = await testDatabase()
  const ref = { event: 'Stop', command: 'node -e "require(process.argv[1])" hooks/protect.js' }
  await db.write(async (tx) => {
    const { id: gateId } = await tx.prisma.gate.create({ data: { event: 'Stop', name: before, role: 'guard' } })
    const { id } = await tx.prisma.handler.create({ data: { ...ref, key: handlerKey(ref), name: 'node-1a2b', gateId } })
    expect(await resolveHandlers(tx, [ref])).toMatchObject([{ id, gateId }])
    expect(await tx.prisma.gate.findMany()).toMatchObject([{ name: after }])
  })
})
