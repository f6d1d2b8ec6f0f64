import type { ModeReport } from '@/core/wire/modes'
import { type ApiRequest, callApi } from '../api/api'
import type { Destination } from '../api/destination'
import { machineId } from '../files/state-file'
import { recordingOf } from '../privacy/privacy'
import { allPeriods } from './periods'

/** Sends every repo's periods, but for an excluded one's. Sending them again changes nothing. */
export async function sendPeriods(server: Destination, request: ApiRequest): Promise<void> {
  const repos = allPeriods().filter(({ repo }) => recordingOf(repo) !== 'excluded')
  if (repos.length === 0) return
  const body: ModeReport = { machine: machineId(), repos }
  await callApi(server, '/api/v1/modes', { ...request, body })
}
