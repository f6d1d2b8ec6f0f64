import { lostRunFindings } from '@/domain/findings/delivery/lost-runs'
import { listLosses } from '../losses/losses'
import type { FindingSource } from './source'

/** A lost run's repo and persona were lost with it, so only the filter's dates apply. */
export const deliveryFindings: FindingSource = async (db, filter) => lostRunFindings(await listLosses(db, filter))
