import { copyFileSync } from 'node:fs'
import { bundle } from './bundle'

export async function buildClient(): Promise<void> {
  // One file with no imports: it is copied out of the package, and must outlive it.
  await bundle({ entryPoints: ['hooks-client/shipper/main.ts'], outfile: 'dist/client/shipper.mjs', minify: true })
  for (const script of ['record.sh', 'tap.sh']) copyFileSync(`hooks-client/tap/${script}`, `dist/client/${script}`)
}
