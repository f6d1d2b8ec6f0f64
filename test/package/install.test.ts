import { existsSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { globSync } from 'tinyglobby'
import { beforeAll, describe, expect, test } from 'vitest'
import { scratchDir, scratchHome, writeFiles } from '../support/scratch'
import { expectMainJob } from './main-job'
import { freshCheckout, npmEnv, run, userPath } from './npm'

const specs = { tarball: '', 'git URL': '' }
let builtIn: string
let unpacked: string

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
  await run(['tar', '-xzf', specs.tarball.slice('file:'.length)], dir)
  unpacked = join(dir, 'package')
})

test('the tarball names no path of the machine that built it', async () => {
  const filesWith = (text: string) => run(['sh', '-c', 'grep -rlF "$0" . || true', text], unpacked)
  expect(await filesWith('Gatewatch is running')).not.toBe('')
  expect(await filesWith(builtIn)).toBe('')
})

test('every link in the tarball’s manual leads to a file in it', () => {
  const links = globSync(['*.md', 'docs/*.md'], { cwd: unpacked, absolute: true }).flatMap((page) =>
    [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g)].map(([, to]) =>
      join(dirname(page), to),
    ),
  )
  expect(links).toContain(join(unpacked, 'docs/getting-started.md'))
  expect(links.filter((file) => !existsSync(file))).toEqual([])
})

test.each([
  ['cli/NOTICES.txt', ['commander', '@modelcontextprotocol/server', 'Permission is hereby granted']],
  ['client/shipper.mjs.NOTICES.txt', ['zod', 'Permission is hereby granted']],
  ['server/NOTICES.txt', ['@prisma/client', 'piscina', 'Apache License']],
  ['web/NOTICES.txt', ['\nnext ', '\nreact-dom ', 'recharts', 'tailwindcss', 'SIL OPEN FONT LICENSE']],
])('the tarball’s %s holds the notices of its libraries', (file, parts) => {
  const notices = readFileSync(join(unpacked, 'dist', file), 'utf8')
  expect(parts.filter((part) => !notices.includes(part))).toEqual([])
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
