import type { ReactNode } from 'react'
import { Card } from '@/components/ui/card'
import { CodeBlock } from '@/components/ui/code'
import { Fold } from '@/components/ui/fold'
import { groupBy } from '@/core/group-by'
import { formatNames, reposOf } from '@/domain/format'
import { deployedAt, versionNames } from '@/domain/gates/deployments'
import { scriptOf, wiredVersions } from '@/server/read/gates/scripts'
import type { PanelProps } from './panel'

/** The masked script of each version that is in use. */
export async function ScriptPanel({ db, gate, filter, deployments }: PanelProps): Promise<ReactNode> {
  const names = versionNames(deployments)
  const inUse = [...deployedAt(deployments).toReversed(), ...(await wiredVersions(db, gate.id))].filter(
    ({ repo }) => repo === (filter.repo ?? repo),
  )
  const scripts: { title: string; text: string }[] = []
  for (const [version, places] of groupBy(inUse, ({ version }) => version)) {
    const text = await scriptOf(db, version)
    const title = `${names.get(version) ?? 'Not observed yet'}, in ${formatNames(reposOf(places))}`
    if (text !== null) scripts.push({ title, text })
  }
  if (scripts.length === 0) return null
  return (
    <Card title="Script" hint="With secrets masked" flush>
      {scripts.map(({ title, text }, i) => (
        <Fold key={i} summary={title} flush>
          <CodeBlock className="mx-5 mb-4 max-h-96 overflow-y-auto">{text}</CodeBlock>
        </Fold>
      ))}
    </Card>
  )
}
