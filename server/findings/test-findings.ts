import { failingTests } from '@/domain/findings/tests/failing-test'
import { repoTests } from '../gate-tests/repo-tests'
import type { FindingSource } from './source'

export const testFindings: FindingSource = async (db, filter) => failingTests(await repoTests(db, filter))
