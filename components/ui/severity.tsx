import { CircleAlert, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Severity } from '@/core/vocabulary'

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info }
export const SEVERITY_TEXT: Record<Severity, string> = {
  error: 'text-bad',
  warning: 'text-caution',
  note: 'text-muted',
}

export function SeverityIcon({ severity, size = 16 }: { severity: Severity; size?: number }): ReactNode {
  const Icon = ICONS[severity]
  return <Icon size={size} role="img" aria-label={severity} className={`shrink-0 ${SEVERITY_TEXT[severity]}`} />
}
