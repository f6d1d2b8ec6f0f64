import { writeFileSync } from 'node:fs'
import { attempt } from 'es-toolkit'
import { z } from 'zod'
import { spoolPath } from '../files/home'
import { parseJson } from '../files/json'
import { readText } from '../files/shared-files'

const healthSchema = z.object({
  lastShippedAt: z.number().nullable(),
  /** Why the shipper's latest attempt failed. Null once one has succeeded. */
  problem: z.string().nullable(),
})
export type ShipperHealth = z.infer<typeof healthSchema>

/** What the shipper, which has no terminal, left for `gatewatch status`. */
export function readHealth(): ShipperHealth {
  const saved = healthSchema.safeParse(parseJson(readText(spoolPath('health.json'))))
  return saved.data ?? { lastShippedAt: null, problem: null }
}

export function noteHealth(news: Partial<ShipperHealth>): void {
  // It fails on a full disk, which `status` finds for itself.
  attempt(() => writeFileSync(spoolPath('health.json'), JSON.stringify({ ...readHealth(), ...news }), { mode: 0o600 }))
}
