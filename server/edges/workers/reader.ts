import { OneConnection } from '@/server/store/database/sqlite-connection'
import { type ReadElsewhere, timedRun } from '@/server/store/database/sqlite-reader'

let connection: OneConnection | undefined

/** The pool calls this by its name. */
export const run: ReadElsewhere = async ({ path, query }) => {
  connection ??= new OneConnection(path)
  return timedRun(connection, query)
}
