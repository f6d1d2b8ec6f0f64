import type { SqlDriverAdapterFactory } from '@prisma/driver-adapter-utils'

/**
 * A write that waits for the lock holds its connection, so reads have their own. Both serve one Prisma client, since each
 * client takes 15 MB.
 */
export function twoLanes(reading: SqlDriverAdapterFactory, writing: SqlDriverAdapterFactory): SqlDriverAdapterFactory {
  return {
    provider: reading.provider,
    adapterName: reading.adapterName,
    async connect() {
      const [reader, writer] = await Promise.all([reading.connect(), writing.connect()])
      return Object.assign(Object.create(reader), {
        startTransaction: writer.startTransaction.bind(writer),
        dispose: () => Promise.all([reader.dispose(), writer.dispose()]),
      })
    },
  }
}
