import { localZone } from '@/domain/days'
import { formatTime } from '@/domain/format'
import { resolveScope } from '@/hooks-client/install/scope'
import { refuseInAgentSession } from '@/hooks-client/modes/agent-session'
import { planPause } from '@/hooks-client/modes/plan-modes'
import { setUpTap } from '@/hooks-client/tap/install-tap'
import { say } from '../terminal'
import { changeMode, placesOf } from './change-mode'

export async function pause(gate: string, folders: string[], options: { for: number; yes?: boolean }): Promise<void> {
  refuseInAgentSession('pause a gate')
  const scope = resolveScope(folders)
  const until = Math.ceil(Date.now() / 1000 + options.for) * 1000
  const plan = planPause(gate, scope, until)
  if (!(await changeMode({ scope, plan, question: `pause ${gate}`, yes: options.yes, prepare: setUpTap }))) return
  const time = formatTime(until, localZone())
  say(`Paused ${gate} ${placesOf(plan)} until ${time}. It still runs and is recorded, without effect.`)
  console.log('The pause ends by itself, or sooner with `gatewatch enforce`.')
}
