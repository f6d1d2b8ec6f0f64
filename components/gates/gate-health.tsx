import { Check, CircleDashed } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Health } from '@/domain/findings/gate-health'
import { SEVERITY_TEXT, SeverityIcon } from '../ui/severity'

export function GateHealth({ health: { words, tone, detail } }: { health: Health }): ReactNode {
  const isQuiet = tone === 'good' || tone === 'unknown'
  return (
    <span
      title={detail}
      className={`wrap-anywhere inline-flex items-center gap-1.5 ${isQuiet ? 'text-muted' : `font-medium ${SEVERITY_TEXT[tone]}`}`}
    >
      {tone === 'good' && <Check size={14} aria-hidden className="shrink-0 text-good" />}
      {tone === 'unknown' && <CircleDashed size={14} aria-hidden className="shrink-0" />}
      {!isQuiet && <SeverityIcon severity={tone} size={14} />}
      {words}
    </span>
  )
}
