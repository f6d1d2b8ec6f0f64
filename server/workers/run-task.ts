import type { Database } from '../database/database'
import { readBytes } from '../http/body'
import { HttpError } from '../http/http-error'
import { TASKS, type TaskName, type TaskOutcome, type TaskReply } from './tasks'

export type TaskRunner = (name: TaskName, body: Uint8Array) => Promise<TaskOutcome>

/** Below this, a body is stored in a few milliseconds: sooner than a thread could be woken. */
const SMALL_BODY_BYTES = 64 * 1024

// Shared through a global for the same reason as the database.
const shared = globalThis as { gatewatchPool?: TaskRunner }

export function sharePool(pool: TaskRunner): void {
  shared.gatewatchPool = pool
}

/** SQLite's calls block their thread, so a large body is parsed and stored on another. */
export async function runTask<Name extends TaskName>(
  name: Name,
  db: Database,
  request: Request,
): Promise<TaskReply<Name>> {
  const body = await readBytes(request)
  if (body.length < SMALL_BODY_BYTES || !shared.gatewatchPool) return (await TASKS[name](db, body)) as TaskReply<Name>
  const outcome = await shared.gatewatchPool(name, body)
  if ('refusal' in outcome) throw new HttpError(outcome.status, outcome.refusal)
  return outcome.reply as TaskReply<Name>
}
