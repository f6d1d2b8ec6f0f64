import { codexSetup, HOW_TO_TRUST } from '@/core/agents/codex/hook-files'
import { groupBy } from '@/core/group-by'
import { plural } from '@/domain/format'
import { shortPath } from '@/hooks-client/files/paths'
import { hasLostTrust } from '@/hooks-client/settings/codex-trust'
import { Scanner } from '@/hooks-client/settings/scanner'

/** A sentence for each file, the user's or of these repos, with hooks that Codex skips until they are trusted again. */
export function describeLostTrust(dirs: string[]): string[] {
  const scanner = new Scanner()
  const stops = new Map([null, ...dirs].flatMap((dir) => [...(scanner.projectOf(codexSetup, dir).stops ?? [])]))
  const lost = [...stops.keys()].filter((handler) => hasLostTrust(handler, stops.get(handler)))
  return [...groupBy(lost, ({ file }) => file)].map(
    ([file, { length }]) => `Codex skips ${plural(length, 'untrusted hook')} in ${shortPath(file)}. ${HOW_TO_TRUST}`,
  )
}
