import { build, type Plugin } from 'esbuild'
import { noticesOf, packagesOf } from '../notices'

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
  const notices = packagesOf(Object.keys(metafile.inputs))
    .flatMap(noticesOf)
    .map(({ title, text }) => `/*\n${title}\n\n${text.replaceAll('*/', '* /')}\n*/\n`)
    .join('\n')
  return `\n// ---- Libraries by others, minified. ----\n\nfunction libraries() {\n${outputFiles[0]?.text}return exported\n}\n\n${notices}`
}
