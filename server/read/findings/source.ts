import type { Filter } from '@/domain/filter'
import type { Finding } from '@/domain/findings/finding'
import type { Store } from '@/server/store/database/database'

/** Gathers the facts for one family of rules, and applies them. Given a gate, it may leave the others out. */
export type FindingSource = (db: Store, filter: Filter, now: number, gateId?: number) => Promise<Finding[]>
