import { statePath } from '@/hooks-client/home'

export function databaseUrl(): string {
  return process.env.GATEWATCH_DATABASE_URL?.trim() || statePath('gatewatch.db')
}
