import { PageHeader } from '@/components/shell/page-header'
import { Health } from './_health/health'
import { screen } from './screen'

export default screen(async (context) => (
  <>
    <PageHeader title="Overview" subtitle="What needs you, and how every gate is doing." />
    <Health {...context} />
  </>
))
