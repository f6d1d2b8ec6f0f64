import { clip } from '@/hooks-client/protocol/clip'
import { type Flag, flagLink, flagWords } from '../../review/flag'
import type { Finding } from '../finding'
import { gateFinding } from '../gate-finding'

export function flagFinding(flag: Flag): Finding {
  const hasChanged = flag.changes.length > 0
  return gateFinding(
    flag.kind,
    { id: flag.gateId, name: flag.gate },
    {
      key: `flag:${flag.id}:${flag.changes.at(-1)?.after ?? flag.version}`,
      severity: 'note',
      message: hasChanged
        ? `has changed since it was flagged as ${flagWords(flag.kind)}. Is it fixed?`
        : `is flagged as ${flagWords(flag.kind)}: ${clip(flag.reason, 200)}`,
      fix: hasChanged ? 'The flag shows before beside after.' : 'Copy the flag as a task for whoever keeps the gate.',
      evidence: [{ label: 'See the flag', href: flagLink(flag.id) }],
      harm: flag.runIds.length,
      level: 1,
    },
  )
}
