import { statePath } from '@/hooks-client/files/home'

export function databaseUrl(): string {
  return process.env.GATEWATCH_DATABASE_URL?.trim() || statePath('gatewatch.db')
}
