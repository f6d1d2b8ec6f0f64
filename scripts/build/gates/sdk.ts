import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { bundle, runTool } from '../bundle'

const ENTRY = 'gate-kit/sdk/index.ts'
const OUT = 'dist/sdk'

export async function buildSdk(scratch: string): Promise<void> {
  rmSync(OUT, { recursive: true, force: true })
  await bundle({ entryPoints: [ENTRY], outfile: join(OUT, 'index.js'), banner: {} })

  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    incremental: false,
    types: [],
    rootDir: resolve(),
    outDir: scratch,
  }
  const config = { extends: resolve('tsconfig.json'), compilerOptions, files: [resolve(ENTRY)], include: [] }
  writeFileSync(join(scratch, 'tsconfig.json'), JSON.stringify(config))
  runTool('tsc', ['--project', scratch])
  const reached = new Set([join(scratch, ENTRY.replace(/\.ts$/, '.d.ts'))])
  for (const file of reached) {
    // Into one folder, with the extensions that a user's `nodenext` resolution demands.
    const types = readFileSync(file, 'utf8').replace(/from '([.@][\w./-]*)'/g, (_line, path: string) => {
      reached.add(`${path.startsWith('@') ? join(scratch, path.slice(1)) : join(dirname(file), path)}.d.ts`)
      return `from './${basename(path)}.js'`
    })
    writeFileSync(join(OUT, basename(file)), types, { flag: 'wx' })
  }
}
