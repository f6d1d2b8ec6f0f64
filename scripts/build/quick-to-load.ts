import type { BuildOptions, Plugin } from 'esbuild'

/** Half of zod is its messages in other languages, which its `z` object keeps from being shaken out. */
const englishZod: Plugin = {
  name: 'english-zod',
  setup(build) {
    build.onLoad({ filter: /zod\/v4\/locales\/index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js"',
    }))
  },
}

/** A command is parsed anew at every start, and each thread of the server keeps its source. Names stay, so that a stack trace can still be read. */
export const QUICK_TO_LOAD: BuildOptions = { plugins: [englishZod], minifyWhitespace: true }
