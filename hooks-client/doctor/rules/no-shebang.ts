import { isStartedDirectly } from '@/core/shell/invocations'
import { BOM } from '../../settings/json-document'
import { sourceName } from '../code-search'
import { codeRule } from '../rule'

export const noShebang = codeRule('no-shebang', ({ scripts }) => {
  for (const { call, path, text } of scripts) {
    if (!text || !isStartedDirectly(call) || text.startsWith('#!')) continue
    const hidesShebang = text.startsWith(`${BOM}#!`)
    if (!hidesShebang && !/\.(?:py|[cm]?[jt]s|rb|pl|php)$/.test(path)) continue
    return {
      message: `${sourceName(path)} does not start with #!, so sh tries to run it. A syntax error there exits 2, which is a block.`,
      fix: hidesShebang
        ? 'Save it without the byte order mark.'
        : 'Add a #! line, or name the interpreter in the command.',
      at: { file: path, line: 1 },
    }
  }
})
