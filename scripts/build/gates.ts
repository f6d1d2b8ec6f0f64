import { withScratchFolder } from '@/hooks-client/gate-tests/scratch-folder'
import { buildSdk } from './gates/sdk'
import { buildStarterGates } from './gates/starter-gates'

export async function buildGates(): Promise<void> {
  await withScratchFolder(buildSdk)
  await withScratchFolder(buildStarterGates)
}
