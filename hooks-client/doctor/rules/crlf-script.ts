import { isStartedDirectly } from '@/core/shell/invocations'
import { SHELL } from '@/core/shell/programs'
import { interpreterOf, sourceName } from '../code-search'
import { codeRule } from '../rule'

export const crlfScript = codeRule('crlf-script', ({ scripts }) => {
  for (const { call, path, text } of scripts) {
    if (!text?.includes('\r\n')) continue
    // Python and Node read CRLF well; the system's reading of the `#!` line and the shells do not.
    const breaksShebang = isStartedDirectly(call) && /^#![^\n]*\r\n/.test(text)
    if (!breaksShebang && !SHELL.test(interpreterOf(call, text))) continue
    return {
      message: `${sourceName(path)} has CRLF line ends, so it ${breaksShebang ? 'cannot start' : 'fails in the shell'}.`,
      fix: 'Save it with LF line ends, and give it "eol=lf" in .gitattributes.',
      at: { file: path, line: text.slice(0, text.indexOf('\r\n')).split('\n').length },
    }
  }
})
