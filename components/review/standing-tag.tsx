import type { ReactNode } from 'react'
import { failing, probation } from '@/domain/findings/rules/false-positives'
import type { Standing } from '@/domain/review/standing'
import { SEVERITY_TEXT, SeverityIcon } from '../ui/severity'

export function StandingTag({ standing }: { standing: Standing | undefined }): ReactNode {
  const { words, severities } = standing === 'failing' ? failing : probation
  const [severity] = severities
  return (
    standing && (
      <span
        className={`inline-flex items-center gap-1.5 whitespace-nowrap font-medium text-sm tracking-normal ${SEVERITY_TEXT[severity]}`}
      >
        <SeverityIcon severity={severity} size={14} />
        {words}
      </span>
    )
  )
}
