import { FlagList } from '@/components/flags/flag-list'
import { Card, CardNote } from '@/components/ui/card'
import { ExportMenu } from '@/components/ui/export-menu'
import { flagsWithin } from '@/server/read/flags/flags'
import { ReviewFrame, viewPropsOf } from '../review/frame'
import { screen } from '../screen'

export default screen(async (context) => {
  const props = await viewPropsOf(context)
  const flags = await flagsWithin(context.db, props.filter)
  const open = flags.filter(({ status }) => status === 'open')
  const closed = flags.filter(({ status }) => status !== 'open')
  return (
    <>
      <ReviewFrame {...props} view="flags" />
      <Card title="Open" action={open.length > 0 && <ExportMenu table="flags" query={{ status: 'open' }} />} flush>
        <FlagList flags={open} />
        {open.length === 0 && <CardNote>None. Raise one from a gate, a block, a run or a session.</CardNote>}
      </Card>
      {closed.length > 0 && (
        <Card title="Fixed or dismissed" action={<ExportMenu table="flags" query={{ closed: 'true' }} />} flush>
          <FlagList flags={closed} />
        </Card>
      )}
    </>
  )
})
