import { getPriority, setPriority } from 'node:os'
import { type MessagePort, parentPort, workerData } from 'node:worker_threads'
import { expose } from 'comlink'
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js'
import { UserError } from '@/hooks-client/protocol/user-error'
import { connectDatabase } from '../database/connect'
import { locateDatabase } from '../database/location'
import { HttpError } from '../http/http-error'
import { doTask, type TaskInput, type TaskName, type TaskOutcome } from './tasks'

/** Reads come first when the cores are busy. Any lower, and a starved thread could hold the write lock for too long. */
const NICENESS = 5
// Only Linux gives each thread its own priority. Elsewhere this would lower the whole server.
if (process.platform === 'linux') setPriority(Math.max(getPriority(), NICENESS))

const port = parentPort as MessagePort
const db = await connectDatabase(locateDatabase(workerData.databaseUrl), workerData.zone)

const worker = {
  async run(name: TaskName, input: TaskInput<TaskName>): Promise<TaskOutcome> {
    try {
      return { reply: await doTask(name, db, input) }
    } catch (error) {
      if (!(error instanceof UserError)) throw error
      return { refusal: error.message, status: error instanceof HttpError ? error.status : 400 }
    }
  },
  async retire(): Promise<void> {
    await db.close()
    port.unref()
  },
}
export type TaskWorker = typeof worker

expose(worker, nodeEndpoint(port))
