import { basename } from 'node:path'
import { invocations } from '@/core/shell/invocations'
import { realPathOf } from '../../files/read-file'
import { isShellForm } from '../../settings/hook-file'
import { interpreterOf, sourceName } from '../code-search'
import { gateRule } from '../rule'

export const bashSyntax = gateRule('bash-syntax', ({ handler, code }) => {
  const programs = [
    // The other agents run a command with bash.
    ...(isShellForm(handler) && !handler.agent ? [{ path: null, text: handler.command }] : []),
    ...code.scripts.filter(({ call, text }) => text !== null && interpreterOf(call, text) === 'sh'),
  ]
  for (const { path, text } of programs) {
    const construct = bashConstruct(text ?? '')
    if (!construct) continue
    const isDash = basename(realPathOf('/bin/sh')) === 'dash'
    return {
      severity: isDash ? 'error' : 'note',
      message: `${sourceName(path)} uses ${construct}, which needs bash, but /bin/sh runs it. That fails ${isDash ? 'on this machine' : 'on Debian and Ubuntu'}.`,
      fix: 'Put it in a script that starts with #!/usr/bin/env bash, and run that script directly.',
    }
  }
})

function bashConstruct(text: string): string | undefined {
  const outermost = invocations(text).map(({ launchers, target }) => launchers[0] ?? target.text)
  if (outermost.some((program) => /(?:^|\/)(?:ba|z)sh$/.test(program))) return undefined
  return outermost.find((program) => program === '[[' || program === 'source') ?? / (<<<) ?["$]/.exec(text)?.[1]
}
