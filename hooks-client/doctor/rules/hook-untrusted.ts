import { HOW_TO_TRUST } from '@/core/agents/codex/hook-files'
import { hasLostTrust } from '../../settings/codex-trust'
import { gateRule } from '../rule'

export const hookUntrusted = gateRule('hook-untrusted', ({ handler }, { project }) => {
  const stop = project.stops?.get(handler)
  if (stop !== 'changed' && stop !== 'untrusted') return
  const cause = stop === 'changed' ? 'it has changed since you trusted it' : 'you have not trusted it'
  return {
    // A repo's hook that was never trusted may have been declined.
    severity: hasLostTrust(handler, stop) ? 'error' : 'warning',
    message: `The gate does not run under Codex, which says nothing of it: ${cause}.`,
    fix: HOW_TO_TRUST,
  }
})
