import { basename, resolve } from 'node:path'
import { eraseFromRun, eraserOf } from '@/core/masking/erase'
import { describeIssues, UserError } from '@/core/user-error'
import {
  describeForgetting,
  describeRemains,
  type ForgetPreview,
  type ForgetReply,
  type ForgetRequest,
  forgetRequestSchema,
} from '@/domain/forget'
import { formatNames, plural } from '@/domain/format'
import { callApi, requireDestination } from '@/hooks-client/api/api'
import { realPathOf } from '@/hooks-client/files/read-file'
import { excludedButStored } from '@/hooks-client/privacy/excluded-past'
import { keepRepos } from '@/hooks-client/repos/known-repos'
import { type Sieve, siftSpool, spooledRuns } from '@/hooks-client/shipper/sift'
import { askForSecret, canAsk, confirmChange } from '../prompts'
import { say } from '../terminal'

interface Options {
  session?: string
  repo?: string
  text?: boolean
  expired?: true
  yes?: boolean
}

/** Every row is read, and the database's file is written afresh. */
const TIMEOUT_MS = 3_600_000

/** A repo that has only been seen in the spool is known by its path, which ends in its name. */
function pathInSpool(name: string): string | null {
  const paths = new Set<string>()
  for (const { repo } of spooledRuns(Date.now()))
    if (repo && (repo === name || basename(repo) === name)) paths.add(repo)
  if (paths.size > 1) throw new UserError(`Give the path of one of ${formatNames([...paths])}.`)
  return [...paths][0] ?? null
}

function sieveOf({ session, text }: ForgetRequest, paths: string[]): Sieve {
  if (text === undefined) {
    return (run) => ((session ? run.input.session_id === session : paths.includes(run.repo ?? '')) ? null : run)
  }
  const erase = eraserOf(text)
  return (run) => eraseFromRun(run, erase)
}

function countSpooled(sieve: Sieve): number {
  let count = 0
  for (const run of spooledRuns(Date.now())) if (sieve(run) !== run) count++
  return count
}

async function forgetOne(asked: ForgetRequest, isConfirmed: boolean): Promise<void> {
  const server = requireDestination()
  const post = <Reply>(path: string, body: ForgetRequest) =>
    callApi<Reply>(server, path, { body, timeoutMs: TIMEOUT_MS })
  const preview = await post<ForgetPreview>('/api/v1/forget/preview', asked)
  const repoKey = asked.repo ? (preview.repoKey ?? pathInSpool(asked.repo)) : null
  const request = repoKey ? { repo: repoKey } : asked
  const paths = repoKey ? [repoKey, ...preview.otherPaths] : []
  const sieve = asked.expired || (asked.repo && !repoKey) ? null : sieveOf(request, paths)
  const spooled = sieve ? countSpooled(sieve) : 0
  if (!preview.isKnown && spooled === 0) {
    const [kind, screen] = asked.repo ? ['repo', 'Repos'] : ['session', 'Sessions']
    throw new UserError(`There is no ${kind} ${asked.repo ?? asked.session}. The ${screen} screen lists them.`)
  }

  if (repoKey) say(`The repo is ${paths.join(', and on another machine ')}.`)
  say(...describeForgetting(request, preview))
  if (spooled > 0) say(`It also goes from ${plural(spooled, 'run')} in this machine’s spool.`)
  if (!isConfirmed && !(await confirmChange('forget it for good'))) return

  const reply = await post<ForgetReply>('/api/v1/forget', request)
  if (sieve) siftSpool(sieve, Date.now())
  if (repoKey) keepRepos((path) => !paths.includes(path))
  say('Forgotten.', ...describeRemains(reply))
}

export async function forgetCommand({ yes = false, text, repo, ...rest }: Options): Promise<void> {
  const given = [text, repo, ...Object.values(rest)].filter((option) => option !== undefined).length
  const choose = 'Give one of --session ID, --repo NAME, --text and --expired.'
  if (given > 1) throw new UserError(choose)
  if (given === 0) {
    const excluded = yes ? [] : await excludedButStored(requireDestination())
    if (excluded.length === 0) throw new UserError(choose)
    say(
      `privacy.json excludes ${formatNames(excluded.map(({ name }) => name))}, and the server holds earlier work there.`,
    )
    if (!canAsk()) throw new UserError(choose)
    for (const { key } of excluded) await forgetOne({ repo: key }, false)
    return
  }
  const { data, error } = forgetRequestSchema.safeParse({
    ...rest,
    ...(repo !== undefined && { repo: /^\.\.?(\/|$)/.test(repo) ? realPathOf(resolve(repo)) : repo }),
    ...(text && { text: await askForSecret('The text to forget') }),
  })
  if (!data) throw new UserError(describeIssues(error))
  await forgetOne(data, yes)
}
