import { getPriority, setPriority } from 'node:os'
import { workerData } from 'node:worker_threads'
import { UserError } from '@/core/user-error'
import { FORGET_TASKS } from '@/server/actions/forget/forget'
import { locateDatabase } from '@/server/store/database/location'
import { connectDatabase } from '@/server/store/database/prisma-database'
import { HttpError } from '@/server/store/http-error'
import { TASKS, type TaskInput, type TaskName, type TaskOutcome } from './tasks'

/** Reads come first when the cores are busy. Any lower, and a starved thread could hold the write lock for too long. */
const NICENESS = 5
// Only Linux gives each thread its own priority. Elsewhere this would lower the whole server.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), NICENESS))

const connected = connectDatabase(locateDatabase(workerData.databaseUrl), workerData.zone)

/** The pool calls this by its name. */
export async function run({ name, input }: { name: TaskName; input: TaskInput<TaskName> }): Promise<TaskOutcome> {
  try {
    return { reply: await { ...TASKS, ...FORGET_TASKS }[name](await connected, input as never) }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    return { refusal: error.message, status: error instanceof HttpError ? error.status : 400 }
  }
}
