import type { ReactNode } from 'react'
import { kindWords } from '@/domain/findings/kind-words'
import type { Standing } from '@/domain/review/standing'
import { SEVERITY_TEXT, SeverityIcon } from '../ui/severity'

export function StandingTag({ standing }: { standing: Standing | undefined }): ReactNode {
  const severity = standing === 'failing' ? 'error' : 'warning'
  return (
    standing && (
      <span
        className={`inline-flex items-center gap-1.5 whitespace-nowrap font-medium text-sm tracking-normal ${SEVERITY_TEXT[severity]}`}
      >
        <SeverityIcon severity={severity} size={14} />
        {kindWords(standing)}
      </span>
    )
  )
}
