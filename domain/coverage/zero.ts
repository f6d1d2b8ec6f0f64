import { definitionOf } from '../findings/kinds'
import type { Zero } from '../gate'
import type { Wiring } from './wiring'

/** What it means that a gate with these wirings has no runs. `isSilent`: calls that it matches did happen. */
export function zeroOf(wirings: Wiring[], isSilent: boolean): Zero {
  const able = wirings.filter(({ stoppedBy }) => stoppedBy === null)
  if (able.length === 0) {
    return wirings.every(({ stoppedBy }) => definitionOf(stoppedBy ?? '').neverMatches)
      ? 'never matched'
      : 'could not start'
  }
  // Only the tap sees every run, so only there does no run mean no match.
  return !isSilent && able.every(({ wrapped }) => wrapped) ? 'never matched' : 'not observed'
}
