import { deliverAlerts } from '../alerts/deliver-alerts'
import { queueAlerts } from '../alerts/queue-alerts'
import type { Job } from './job'

export const ALERT_JOBS: Job[] = [
  { everyMs: 10_000, run: queueAlerts },
  { everyMs: 5_000, run: deliverAlerts },
]
