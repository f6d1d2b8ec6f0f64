import { ArrowLeftRight, ArrowRight, CircleDashed, CircleX, History, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { TestStatus } from '@/domain/gate-tests/test-status'

const LOOKS: Record<TestStatus, { Icon: LucideIcon; words: string; colour: string }> = {
  failing: { Icon: CircleX, words: 'Failing', colour: 'text-bad' },
  changed: { Icon: History, words: 'Changed since its last test', colour: 'text-caution' },
  untested: { Icon: CircleDashed, words: 'Not tested', colour: 'text-muted' },
  'one-way': { Icon: ArrowRight, words: 'Tested one way', colour: 'text-caution' },
  'both-ways': { Icon: ArrowLeftRight, words: 'Tested both ways', colour: 'text-good' },
}

export function TestStatusTag({ status }: { status: TestStatus }): ReactNode {
  const { Icon, words, colour } = LOOKS[status]
  return (
    <span className={`inline-flex items-center gap-1.5 font-medium ${colour}`}>
      <Icon size={14} aria-hidden className="shrink-0" />
      {words}
    </span>
  )
}
