export { groupBy, sumBy } from '@/hooks-client/protocol/group-by'
