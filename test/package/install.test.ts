import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { globSync } from 'tinyglobby'
import { beforeAll, describe, expect, test } from 'vitest'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { expectMainJob } from './main-job'
import { freshCheckout, npmEnv, run, userPath } from './npm'

const specs = { tarball: '', 'git URL': '' }
let builtIn: string

beforeAll(async () => {
  specs['git URL'] = `git+${pathToFileURL(await freshCheckout())}`
  builtIn = await freshCheckout()
  const dir = scratchDir('tarball')
  const printed = await run(
    ['npm', 'pack', '--pack-destination', dir],
    builtIn,
    npmEnv(scratchHome({ PATH: userPath() })),
  )
  specs.tarball = `file:${join(dir, printed.trim().split('\n').at(-1) as string)}`
  rmSync(builtIn, { recursive: true })
})

test('the tarball names no path of the machine that built it', async () => {
  const dir = scratchDir('unpacked')
  await run(['tar', '-xzf', specs.tarball.slice('file:'.length)], dir)
  const filesWith = (text: string) => run(['sh', '-c', 'grep -rlF "$0" . || true', text], dir)
  expect(await filesWith('Gatewatch is running')).not.toBe('')
  expect(await filesWith(builtIn)).toBe('')
})

describe.each(['tarball', 'git URL'] as const)(`from a %s, with no compiler, on Node ${process.version}`, (source) => {
  test('npx', async () => {
    const user = scratchHome({ PATH: userPath() })
    expect(await run(['npx', '--yes', specs[source], '--version'], user.home, npmEnv(user))).toMatch(/^\d+\.\d+\.\d+/)
    const [command] = globSync('.npm/_npx/*/node_modules/.bin/gatewatch', { cwd: user.home, absolute: true })
    await expectMainJob(user, [command as string])
  })

  test('npm install', async () => {
    const user = scratchHome({ PATH: userPath() })
    const project = writeFiles(join(user.home, 'Zoë’s tools'), { 'package.json': { private: true } })
    await run(['npm', 'install', specs[source]], project, npmEnv(user))
    await expectMainJob(user, [join(project, 'node_modules/.bin/gatewatch')])
    const useSdk = 'import("gatewatch/sdk").then((sdk) => console.log(typeof sdk.block))'
    expect(await run(['node', '-e', useSdk], project, user.env)).toBe('function\n')
  })

  test('npm install -g', async () => {
    const user = scratchHome({ PATH: userPath() })
    await run(['npm', 'install', '-g', specs[source]], user.home, npmEnv(user))
    await expectMainJob(user, [join(user.home, 'global/bin/gatewatch')])
  })
})
