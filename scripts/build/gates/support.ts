import { resolve } from 'node:path'
import { build } from 'esbuild'

export interface Support {
  /** A hoisted function, `support()`, that gives the named values. */
  code: string
  names: string[]
  /** The packages that it needs from `libraries()`. */
  libraries: string[]
}

/** Bundles what a gate imports from this project, unminified, into a function that can sit below the gate's own code. */
export async function bundleSupport(dir: string, exports: Map<string, string>): Promise<Support> {
  const { outputFiles } = await build({
    stdin: { contents: [...exports.values()].join('\n'), resolveDir: resolve(dir) },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    charset: 'utf8',
    write: false,
  })
  const libraries: string[] = []
  const body = (outputFiles[0]?.text ?? '')
    .replace(/^import (.+) from "(.+)";$/gm, (_line, clause: string, from: string) => {
      if (from.startsWith('node:')) return `const ${clause.replaceAll(' as ', ': ')} = await import('${from}')`
      libraries.push(from)
      return `const ${/(\w+)\W*$/.exec(clause)?.[1]} = libraries()['${from}']`
    })
    .replace(/^export \{([^}]*)\};$/m, (_line, list: string) => `return {${list.replace(/(\w+) as (\w+)/g, '$2: $1')}}`)
    .replace(/^\/\/ (?:<stdin>|.*\/(.+)\.ts)$/gm, (_line, file?: string) => (file ? `// ${file}` : ''))
    .replace(/^var /gm, 'const ')
    .replaceAll('void 0', 'undefined')
    .replaceAll('/* @__PURE__ */ ', '')
  const heading = "// ---- The gate ends here. Below is the part of Gatewatch's SDK that it uses. ----"
  return { code: `${heading}\n\nasync function support() {\n${body}}\n`, names: [...exports.keys()], libraries }
}
