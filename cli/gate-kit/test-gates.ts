import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { CASES_DIR } from '@/core/agents/claude-code/paths'
import { UserError } from '@/core/user-error'
import { agentLabel, DEFAULT_AGENT } from '@/core/vocabulary'
import { caseFilePaths } from '@/gate-kit/gate-tests/case-file'
import { projectAt } from '@/gate-kit/gate-tests/find-project'
import { junitXml } from '@/gate-kit/gate-tests/junit'
import { reportTests } from '@/gate-kit/gate-tests/report-tests'
import { type ProjectTests, type TestOptions, testProject } from '@/gate-kit/gate-tests/run-tests'
import { commandDestination } from '@/hooks-client/api/destination'
import { findProjects } from '@/hooks-client/settings/find-projects'
import { exitOnInterrupt, printable, printJson } from '../terminal'
import { printTests, totalsOf } from './print-tests'

interface Options extends TestOptions {
  json?: boolean
  junit?: string | true
}

export async function testGates(dir: string | undefined, options: Options): Promise<void> {
  const { json, junit } = options
  if (json && junit === true) throw new UserError('--json prints to stdout, so give --junit a file.')
  if (options.command !== undefined && !options.gate)
    throw new UserError('--command needs --gate, to say whose place it takes.')
  exitOnInterrupt()
  const root = projectAt(dir)
  const hasCases = (project: string) => caseFilePaths(project).length > 0
  // Cases run code, so the projects below a folder are tested only when the folder is named.
  const dirs = hasCases(root) || dir === undefined ? [root] : findProjects([root]).filter(hasCases)
  const projects: ProjectTests[] = []
  for (const project of dirs) projects.push(await testProject(project, options))

  const totals = totalsOf(projects)
  const isEmpty = totals.passed + totals.failed + totals.errors === 0
  const ok = totals.failed + totals.errors === 0 && !isEmpty
  if (!ok) process.exitCode = 1
  if (typeof junit === 'string') {
    mkdirSync(dirname(junit), { recursive: true })
    writeFileSync(junit, junitXml(projects))
  }
  if (json) printJson({ ok, ...totals, projects })
  else if (junit === true) process.stdout.write(junitXml(projects))
  else if (!isEmpty) printTests(projects)

  // The dashboard keeps one result for each gate, which is the live one's under Claude Code.
  if ((options.agent ?? DEFAULT_AGENT) === DEFAULT_AGENT && options.command === undefined)
    await sendResults(projects, !options.gate)
  if (isEmpty) {
    const [skipped] = projects.flatMap((project) => project.skipped)
    if (skipped)
      throw new UserError(`No case can be put to ${agentLabel(options.agent ?? DEFAULT_AGENT)}: ${skipped.why}.`)
    const whose = options.gate ? ` for ${options.gate}` : ''
    throw new UserError(
      `There are no cases${whose} in ${root}/${CASES_DIR}. \`gatewatch add\` writes gates that have some.`,
    )
  }
}

/** A server that is down, or absent as in CI, never fails the tests. */
export async function sendResults(projects: ProjectTests[], ranAll: boolean): Promise<void> {
  try {
    const server = commandDestination()
    if (!server) return
    for (const project of projects.filter(({ gates, untested }) => gates.length + untested.length > 0)) {
      await reportTests(server, project, ranAll)
    }
  } catch (error) {
    if (!(error instanceof UserError)) throw error
    console.error(printable(`The results were not sent to the dashboard. ${error.message}`))
  }
}
