import type { Aftermath } from '@/domain/sessions/aftermath'

/** What every row of a timeline is drawn with. */
export interface TimelineContext {
  zone: string
  /** The repo's folder, which paths are shown without. */
  root: string
  /** By the id of the block. */
  aftermaths: ReadonlyMap<string, Aftermath>
  /** The run that the owner came to see. */
  soughtRun?: string | undefined
}
