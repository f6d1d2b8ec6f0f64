import { splitPluginCommand, usesPluginFolder } from '@/core/shell/plugin-command'
import type { Store } from '@/server/store/database/database'
import type { HandlerRef } from '../prepare/prepare-run'

/** A stored handler that is about to get another name. */
export interface PastHandler {
  id: number
  name: string
  gateId: number
  gate: { name: string }
}

/**
 * The handler under which a plugin's command was recorded before its plugin was known. There is none where those runs
 * could also be another plugin's, or those of a settings file. `arriving` are the handlers that came with this one.
 */
export async function handlerBeforePlugin(
  tx: Store,
  { event, command: named, declaredName }: HandlerRef,
  arriving: readonly HandlerRef[],
): Promise<PastHandler | null> {
  const { plugin, command } = splitPluginCommand(named)
  if (!plugin || declaredName) return null
  const past = await tx.prisma.handler.findFirst({
    where: { event, command },
    include: { gate: true, wirings: { select: { source: true } } },
  })
  if (!past) return null
  const others = await tx.prisma.handler.findMany({
    where: { event, id: { not: past.id } },
    select: { event: true, command: true },
  })
  const isRival = (other: HandlerRef) =>
    other.event === event && other.command !== named && splitPluginCommand(other.command).command === command
  if ([...arriving, ...others].some(isRival)) return null
  const sources = past.wirings.map(({ source }) => source)
  const wasPlugins = sources.length > 0 ? sources.every((source) => source === 'plugin') : usesPluginFolder(command)
  return wasPlugins ? past : null
}
