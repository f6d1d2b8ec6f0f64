import { uniq, uniqBy } from 'es-toolkit'
import { type ConfigFinding, groupRemarks } from '@/core/wire/inventory-findings'
import { modsOf } from '../mods/find-mods'
import { isObserved } from '../mods/install-observer'
import { knownRepos } from '../repos/known-repos'
import { repoRootOf } from '../repos/repo'
import { findProjects, hasHookConfig } from '../settings/find-projects'
import { Examiner } from './examine'

export interface Diagnosis {
  findings: ConfigFinding[]
  projects: number
  hooks: number
  mods: { name: string; file: string; events: string[]; observed: boolean }[]
}

/** The repos under `folders`; with none, the one that `cwd` is in and every known repo. */
export function dirsToExamine(folders: string[], cwd: string): string[] {
  const here = [cwd, repoRootOf(cwd)].filter(hasHookConfig)
  return folders.length > 0 ? findProjects(folders) : [...new Set([...here, ...knownRepos()])]
}

export function diagnose(folders: string[], cwd: string): Diagnosis {
  const dirs = dirsToExamine(folders, cwd)
  const examiner = new Examiner()
  const examinations = (dirs.length > 0 ? dirs : [null]).flatMap((dir) => examiner.examine(dir))
  const remarks = examinations.flatMap(({ project, remarks }) =>
    remarks.map(({ remark }) => ({ ...remark, repo: project.dir })),
  )
  const handlers = examinations.flatMap(({ project }) => project.files.flatMap((file) => file.handlers))
  const mods = examinations.flatMap(({ project }) =>
    modsOf(project).map(({ name, file, hooks }) => ({
      name,
      file,
      events: uniq(hooks.map(({ event }) => event)),
      observed: isObserved(project),
    })),
  )
  return {
    findings: groupRemarks(remarks),
    projects: dirs.length,
    hooks: new Set(handlers).size,
    mods: uniqBy(mods, ({ file, observed }) => `${file} ${observed}`),
  }
}
