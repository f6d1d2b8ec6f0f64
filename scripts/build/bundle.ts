import { execFileSync } from 'node:child_process'
import { join, resolve } from 'node:path'
import { type BuildOptions, build } from 'esbuild'
import { NOTICES_FILE, writeNotices } from './notices'

/** Bundles for plain Node, with its libraries' notices beside it. Only libsql, which is native, is left to be installed. */
export async function bundle(options: BuildOptions): Promise<void> {
  const { metafile } = await build({
    bundle: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    mainFields: ['module', 'main'],
    external: ['libsql', 'pg-native', '@napi-rs/nice'],
    // CommonJS dependencies call require() for Node's own modules.
    banner: {
      js: "import{createRequire as __require_from}from'node:module';const require=__require_from(import.meta.url);",
    },
    define: { __filename: 'import.meta.filename', __dirname: 'import.meta.dirname' },
    logLevel: 'warning',
    ...options,
    metafile: true,
  })
  const notices = options.outdir ? join(options.outdir, NOTICES_FILE) : `${options.outfile}.${NOTICES_FILE}`
  writeNotices(
    notices,
    Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs)),
  )
}

export function runTool(name: 'tsc' | 'biome', args: string[], cwd = '.'): void {
  execFileSync(resolve('node_modules/.bin', name), args, { cwd, stdio: ['ignore', name === 'tsc' ? 1 : 'ignore', 2] })
}
