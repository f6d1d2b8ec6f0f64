import type { ReactNode } from 'react'
import { ReplayResult } from '@/components/gate-tests/replay-result'
import { Card } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code'
import { isShellCommand } from '@/core/gate-name'
import { gateCommandLine } from '@/domain/command-line'
import type { Flag } from '@/domain/flags/flag'
import { leadingReplay } from '@/domain/flags/flag-replay'
import { listReplays } from '@/server/read/replay/replays'
import type { Store } from '@/server/store/database/database'
import { handlersOf } from '@/server/store/gates'

/** The gate's replays since a flag was raised or, while it is open and there are none, how to run one. */
export async function FlagReplay({ db, flag }: { db: Store; flag: Flag }): Promise<ReactNode> {
  const replays = (await listReplays(db, flag.gateId)).filter(({ ranAt }) => ranAt >= flag.raisedAt)
  const replay = leadingReplay(replays)
  if (replay) return <ReplayResult replay={replay} earlier={replays.filter((other) => other !== replay)} />
  if (!(await handlersOf(db, flag.gateId)).some(({ command }) => isShellCommand(command))) return null
  return (
    flag.status === 'open' && (
      <Card title="Replay" hint="Try a fix on the gate’s recorded inputs before it goes live. The result shows here.">
        <CodeBlock>{gateCommandLine('replay', flag.gate)} --command './the-fixed-script'</CodeBlock>
      </Card>
    )
  )
}
