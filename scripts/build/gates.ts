import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { buildSdk } from './gates/sdk'
import { buildStarterGates } from './gates/starter-gates'

export async function buildGates(): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'gatewatch-build-'))
  try {
    await buildSdk(join(scratch, 'sdk'))
    await buildStarterGates(join(scratch, 'starter-gates'))
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
