import { statSync, utimesSync, writeFileSync } from 'node:fs'
import { spoolPath } from '../files/home'
import { namesIn, readText, removeFile } from '../files/shared-files'
import { isAlive } from '../spool/processes'

// The lease saves work; it is not a lock. Two shippers at once lose nothing and double nothing.
const LEASE_MS = 15_000
export const RENEW_EVERY_MS = 3000

const leasePath = (): string => spoolPath('lease')
const holderPid = (): number => Number(readText(leasePath()))

/** The process id of the running shipper. Its lease is dated ahead, so a frozen shipper or a reused id soon lapses. */
export function liveShipper(): number | null {
  const expiresAt = statSync(leasePath(), { throwIfNoEntry: false })?.mtimeMs ?? 0
  const pid = expiresAt > Date.now() ? holderPid() : 0
  return isAlive(pid) ? pid : null
}

export function takeLease(): void {
  const expiresAt = new Date(Date.now() + LEASE_MS)
  try {
    if (holderPid() !== process.pid) writeFileSync(leasePath(), `${process.pid}\n`, { mode: 0o600 })
    utimesSync(leasePath(), expiresAt, expiresAt)
  } catch {
    // On a full disk, shipping without a lease is what makes room.
  }
}

/** Takes or renews the lease unless another shipper holds it. */
export function holdLease(): boolean {
  if ((liveShipper() ?? process.pid) !== process.pid) return false
  takeLease()
  return true
}

export function releaseLease(): void {
  if (holderPid() === process.pid) removeFile(leasePath())
}

/** Lets the next tap start a shipper at once. One that fails leaves the claim, and so is tried only every ten seconds. */
export function clearClaims(): void {
  for (const name of namesIn(spoolPath())) if (name.startsWith('claim-')) removeFile(spoolPath(name))
}
