import { CircleHelp, type LucideIcon, ThumbsDown, ThumbsUp } from 'lucide-react'
import type { Label } from '@/core/vocabulary'

export const LABEL_LOOKS: Record<Label, { Icon: LucideIcon; name: string; meaning: string; colour: string }> = {
  right: { Icon: ThumbsUp, name: 'Right', meaning: 'The gate was right to fire', colour: 'text-good' },
  wrong: { Icon: ThumbsDown, name: 'Wrong', meaning: 'A false positive', colour: 'text-bad' },
  unsure: { Icon: CircleHelp, name: 'Unsure', meaning: 'It could be either', colour: 'text-caution' },
}
