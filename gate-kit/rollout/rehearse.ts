import { cpSync, lstatSync, rmSync } from 'node:fs'
import { join, relative } from 'node:path'
import { isWithin } from '@/hooks-client/files/paths'
import { realPathOf, statOrNull } from '@/hooks-client/files/read-file'
import { writeAll } from '@/hooks-client/files/write-all'
import { withVenues } from '../gate-tests/checkout-copy'
import { type ProjectTests, testProject } from '../gate-tests/run-tests'
import { caseFilesOf } from './gate-files'
import type { RepoPlan, Rollout } from './plan-rollout'

/**
 * Runs the cases in a copy of the repo as it would be, so that a session there never meets a gate that fails them.
 * Those of the gates that share a changed file run too. Null where there are none.
 */
export async function rehearse({ gate, files }: Rollout, plan: RepoPlan): Promise<ProjectTests | null> {
  const { dir, hookFiles } = plan.copy
  const gates = [gate, ...plan.alsoChanges]
  const caseFiles = [
    ...files.flatMap(({ path, role }) => (role === 'cases' ? path : [])),
    ...gates.flatMap((name) => caseFilesOf(dir, name)),
  ]
  if (caseFiles.length === 0) return null
  return withVenues({}, async (venueOf) => {
    const { projectDir, adopt } = venueOf(dir)
    const writes = [...plan.files, ...plan.settings]
    const paths = [...writes, ...hookFiles]
      .filter(({ file }) => isWithin(dir, file))
      .map(({ file }) => relative(dir, file))
    for (const path of paths) detach(projectDir, path)
    writeAll(writes.map((write) => ({ ...write, file: join(projectDir, relative(dir, write.file)) })))
    for (const path of new Set([...paths, ...files.map((file) => file.path)])) adopt(join(projectDir, path))
    const results: ProjectTests[] = []
    for (const name of gates) results.push(await testProject(projectDir, { gate: name, inPlace: true }))
    const [first] = results as [ProjectTests]
    return {
      ...first,
      projectDir: dir,
      gates: results.flatMap((result) => result.gates),
      errors: first.errors.filter(({ file }) => caseFiles.includes(file)),
    }
  })
}

/** Turns each link on the way to a file that leads out of the copy into a copy, so that writing it changes nothing real. */
function detach(copy: string, path: string): void {
  let reached = copy
  for (const part of path.split('/')) {
    reached = join(reached, part)
    if (!lstatSync(reached, { throwIfNoEntry: false })?.isSymbolicLink()) continue
    const [real, leadsSomewhere] = [realPathOf(reached), statOrNull(reached)]
    if (leadsSomewhere && isWithin(copy, real)) continue
    rmSync(reached)
    if (leadsSomewhere) cpSync(real, reached, { recursive: true })
  }
}
