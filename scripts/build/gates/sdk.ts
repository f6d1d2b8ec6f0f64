import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { globSync } from 'tinyglobby'
import { bundle } from '../bundle'
import { emitWithTsc } from './tool'

const ENTRY = 'hooks-client/sdk/index.ts'
const OUT = 'dist/sdk'

export async function buildSdk(scratch: string): Promise<void> {
  rmSync(OUT, { recursive: true, force: true })
  await bundle({ entryPoints: [ENTRY], outfile: join(OUT, 'index.js'), banner: {} })

  emitWithTsc(['--declaration', '--emitDeclarationOnly', '--rootDir', 'hooks-client', '--outDir', scratch, ENTRY])
  for (const file of globSync('**/*.d.ts', { cwd: scratch, absolute: true })) {
    // Into one folder, with the extensions that a user's `nodenext` resolution demands.
    const types = readFileSync(file, 'utf8').replace(/from '\.[./\w-]*\/([\w-]+)'/g, "from './$1.js'")
    writeFileSync(join(OUT, basename(file)), types)
  }
}
