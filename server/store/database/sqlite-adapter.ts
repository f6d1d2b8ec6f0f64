import { PrismaLibSql } from '@prisma/adapter-libsql'
import { OneConnection } from './sqlite-connection'

export class SqliteAdapter extends PrismaLibSql {
  override createClient({ url }: { url: string }): ReturnType<PrismaLibSql['createClient']> {
    return new OneConnection(url) as unknown as ReturnType<PrismaLibSql['createClient']>
  }
}
