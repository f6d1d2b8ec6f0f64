import { matcherMatches } from '@/core/agents/claude-code/matcher'
import { gateRule } from '../rule'

export const powershellUnguarded = gateRule('powershell-unguarded', ({ handler: { event, matcher } }, { project }) => {
  const hasPowerShell = /^(?:1|true)$/.test(project.env.CLAUDE_CODE_USE_POWERSHELL_TOOL ?? '')
  const sees = (tool: string) => matcherMatches(matcher, event, tool)
  if (!hasPowerShell || event !== 'PreToolUse' || !sees('Bash') || sees('PowerShell')) return
  return {
    message: 'The PowerShell tool is switched on and this gate sees only Bash, so those commands pass unchecked.',
    fix: 'Add PowerShell to the matcher.',
  }
})
