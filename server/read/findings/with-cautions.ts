import { uniq } from 'es-toolkit'
import type { Filter } from '@/domain/filter'
import type { Findings, ListedFinding } from '@/domain/findings/finding'
import type { Store } from '@/server/store/database/database'
import { readCautions } from '../review/cautions'

/** Where a fix would extend a gate that has not earned it, says what to do first in its place. */
export async function withCautions(db: Store, filter: Filter, { open, dismissed }: Findings): Promise<Findings> {
  const urged = [...open, ...dismissed].flatMap(({ extension, gateId }) => (extension && gateId) || [])
  const cautions = await readCautions(db, filter, uniq(urged))
  const heeding = <Each extends ListedFinding>({ extension, ...finding }: Each): Each => {
    const caution = cautions.get(finding.gateId ?? 0)
    if (!extension || !caution) return finding as Each
    const fix = finding.fix.replace(extension, () => caution.why)
    return { ...finding, fix, evidence: [...finding.evidence, caution.link], command: null } as Each
  }
  return { open: open.map(heeding), dismissed: dismissed.map(heeding) }
}
