export const GROUP_KINDS = ['tool', 'shape', 'reason'] as const
export type GroupKind = (typeof GROUP_KINDS)[number]

/** Fires that share a tool, a shape or a reason. */
export interface FireGroup {
  by: GroupKind
  key: string
  fires: number
  labelled: number
  wrong: number
  /** What one of them tried. */
  example: string
}
