import { execFileSync } from 'node:child_process'
import { rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { type BuildOptions, build, type Plugin } from 'esbuild'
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

/** Half of zod is its messages in other languages, which its `z` object keeps from being shaken out. */
const englishZod: Plugin = {
  name: 'english-zod',
  setup(build) {
    build.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js"',
    }))
  },
}

/** Fills a folder afresh with a program's entry points and the chunks that they share. */
export async function bundleProgram(outdir: string, entryPoints: BuildOptions['entryPoints']): Promise<void> {
  rmSync(outdir, { recursive: true, force: true })
  // A command is parsed anew at every start, and each thread of the server keeps its source. Names stay, so that a stack trace can still be read.
  await bundle({ entryPoints, outdir, splitting: true, plugins: [englishZod], minifyWhitespace: true })
}
