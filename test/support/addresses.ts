import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import { PROJECT_ROOT } from './scratch'

const APP = join(PROJECT_ROOT, 'app')

/** `(dashboard)/gates/[id]/page.tsx` is `/gates/1`. */
const addressOf = (file: string) =>
  `/${file.replace(/\(.*?\)\/|\/?(page\.tsx|route\.ts)$/g, '').replace(/\[.*?\]/g, '1')}`

// Both lists are read from app/, so that whatever is added there is tested too.

export const PAGES = globSync('**/page.tsx', { cwd: APP }).map(addressOf).sort()

export const ROUTES = globSync('**/route.ts', { cwd: APP })
  .sort()
  .flatMap((file) =>
    [...readFileSync(join(APP, file), 'utf8').matchAll(/\b(GET|POST|PUT|PATCH|DELETE)(?: =|\()/g)].map(
      ([, method]) => ({
        method: method as string,
        path: addressOf(file),
      }),
    ),
  )

/** The tabs of a gate's screen, after its summary. */
export const GATE_VIEWS = ['breakdown', 'review', 'changes', 'tests', 'setup']
