import { isStartedDirectly } from '@/core/shell/invocations'
import { SHELL } from '@/core/shell/programs'
import { interpreterOf, sourceName } from '../code-search'
import type { Repair } from '../repair'
import { gateRule } from '../rule'

export const crlfScript = gateRule('crlf-script', ({ code: { scripts, trail } }, { reader }) => {
  const started = scripts.flatMap(({ call, path, text }) => {
    if (!text?.includes('\r\n')) return []
    // Python and Node read CRLF well; the system's reading of the `#!` line and the shells do not.
    const breaksShebang = isStartedDirectly(call) && /^#![^\n]*\r\n/.test(text)
    return breaksShebang || SHELL.test(interpreterOf(call, text)) ? { path, breaksShebang } : []
  })
  const loaded = trail.shells.flatMap(({ file }) =>
    file && reader.textOf(file)?.includes('\r\n') ? { path: file, breaksShebang: false } : [],
  )
  const all = [...started, ...loaded]
  if (!all[0]) return
  const { path, breaksShebang } = all[0]
  const text = reader.textOf(path) ?? ''
  return {
    message: `${sourceName(path)} has CRLF line ends, so it ${breaksShebang ? 'cannot start' : 'fails in the shell'}.`,
    fix: 'Save it with LF line ends, and give it "eol=lf" in .gitattributes.',
    at: { file: path, line: text.slice(0, text.indexOf('\r\n')).split('\n').length },
    repairs: all.map((each) => withLineFeeds(each.path)),
  }
})

function withLineFeeds(file: string): Repair {
  return {
    file,
    part: 'line ends',
    effect: 'starts',
    // Latin-1 gives every other byte back as it was.
    mend: ({ bytes, mode }) => ({
      bytes: Buffer.from(bytes.toString('latin1').replace(/\r+\n/g, '\n'), 'latin1'),
      mode,
    }),
  }
}
