import { statePath } from '../files/home'

/** The most unmasked runs that the tap leaves waiting while no shipper runs. */
export const MAX_RAW_BACKLOG = 2000

export function spoolPath(...parts: string[]): string {
  return statePath('spool', ...parts)
}
