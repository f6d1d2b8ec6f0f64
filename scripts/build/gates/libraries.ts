import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { build, type Plugin } from 'esbuild'

/** twitter-text imports polyfills that no supported Node needs. */
const withoutPolyfills: Plugin = {
  name: 'without-polyfills',
  setup(plugin) {
    plugin.onResolve({ filter: /^core-js\// }, ({ path }) => ({ path, namespace: 'empty' }))
    plugin.onLoad({ filter: /^/, namespace: 'empty' }, () => ({ contents: '' }))
  },
}

/** A hoisted function, `libraries()`, that gives each package's default export: minified, under its licence. */
export async function bundleLibraries(packages: string[]): Promise<string> {
  if (packages.length === 0) return ''
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: packages.map((name) => `export { default as "${name}" } from '${name}'`).join('\n'),
      resolveDir: '.',
    },
    bundle: true,
    minify: true,
    platform: 'neutral',
    mainFields: ['module', 'main'],
    format: 'iife',
    globalName: 'exported',
    legalComments: 'none',
    plugins: [withoutPolyfills],
    metafile: true,
    write: false,
  })
  const folders = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])
  const notices = [...new Set(folders)].map(licenceNotice).join('\n')
  return `\n// ---- Libraries by others, minified. ----\n\nfunction libraries() {\n${outputFiles[0]?.text}return exported\n}\n\n${notices}`
}

function licenceNotice(folder: string): string {
  const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
  if (!file) throw new Error(`${name} has no licence file to ship with it.`)
  return `/*\n${name} ${version}\n\n${readFileSync(join(folder, file), 'utf8').trim().replaceAll('*/', '* /')}\n*/\n`
}
