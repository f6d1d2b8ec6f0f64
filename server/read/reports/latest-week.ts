import type { Day } from '@/domain/days'
import { lastFullWeek, type Week, weekOf } from '@/domain/reports/week'
import type { Store } from '@/server/store/database/database'
import { countRuns } from '@/server/store/runs/count-runs'

/** The last full week; but someone who began this week has only this one to send. */
export async function latestWeek(db: Store, today: Day): Promise<Week> {
  const hasRuns = async ({ from, to }: Week): Promise<boolean> => !!(await countRuns(db, { from, to }, []))[0]?.runs
  const [last, current] = [lastFullWeek(today), weekOf(today)]
  return (await hasRuns(last)) || !(await hasRuns(current)) ? last : current
}
