import type { Day } from '@/domain/days'
import { type Params, parseRunFilter } from '@/domain/filter'
import type { Database, Store } from '@/server/store/database/database'
import { HttpError } from '@/server/store/http-error'
import { countRuns } from '@/server/store/runs/count-runs'
import { readBytes } from '../http/body'
import { IngestHealth } from './ingest-health'
import { TASKS, type TaskInput, type TaskName, type TaskOutcome, type TaskReply } from './tasks'

export type TaskRunner = (name: TaskName, input: TaskInput<TaskName>) => Promise<TaskOutcome>

// Below these, the work is over sooner than a thread could be started.
const LARGE_BODY_BYTES = 64 * 1024
const MANY_FIRES = 10_000

// Shared through a global for the same reason as the database.
const shared = globalThis as { gatewatchPool?: TaskRunner; gatewatchIngest?: IngestHealth }

export function sharePool(pool: TaskRunner): void {
  shared.gatewatchPool = pool
  shared.gatewatchIngest = new IngestHealth(() => pool('trial', null))
}

export async function canIngest(): Promise<boolean> {
  return (await shared.gatewatchIngest?.works()) ?? false
}

/** SQLite's calls block their thread, so large work is done on another. */
export async function runTask<Name extends keyof typeof TASKS>(
  name: Name,
  db: Database,
  input: TaskInput<Name>,
  isLarge: boolean,
): Promise<TaskReply<Name>> {
  if (isLarge && shared.gatewatchPool) return runOnThread(name, input)
  return TASKS[name](db, input as never) as Promise<TaskReply<Name>>
}

export async function runOnThread<Name extends TaskName>(name: Name, input: TaskInput<Name>): Promise<TaskReply<Name>> {
  const outcome = await (shared.gatewatchPool as TaskRunner)(name, input)
  if ('refusal' in outcome) throw new HttpError(outcome.status, outcome.refusal)
  return outcome.reply as TaskReply<Name>
}

export async function runTaskOnBody<Name extends 'runs' | 'packedRuns' | 'transcripts'>(
  name: Name,
  db: Database,
  request: Request,
): Promise<TaskReply<Name>> {
  const bytes = await readBytes(request)
  // A thread takes the memory over, and Node keeps small buffers in memory that they share.
  const body = bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes)
  // What is packed may be a thousand times its size.
  const isLarge = name === 'packedRuns' || body.length >= LARGE_BODY_BYTES
  const reply = runTask(name, db, body as TaskInput<Name>, isLarge)
  return shared.gatewatchIngest?.watch(reply) ?? reply
}

/** Goes by the rollups, so it may count fires that the filter's finer parts leave out. */
export async function spansManyFires(db: Store, params: Params, today: Day): Promise<boolean> {
  const [total] = await countRuns(db, parseRunFilter(params, today), [])
  return (total?.fires ?? 0) >= MANY_FIRES
}
