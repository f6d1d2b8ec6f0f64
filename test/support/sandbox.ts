import { execFile } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { buildSync } from 'esbuild'
import { scratchDir } from './scratch'

function refuseUnsafeMachine(home: string, systemConfig: string) {
  if (process.platform !== 'linux') throw new Error('These tests isolate the CLI with Linux namespaces.')
  if (existsSync(systemConfig)) throw new Error("The CLI would load this machine's managed settings.")
  if (!home.startsWith(`${process.env.GATEWATCH_TEST_ROOT}/`)) throw new Error('The home must be a scratch folder.')
}

/**
 * Runs the program `entry` with a loopback network and a process table of its own, so it cannot reach a server that the
 * test started. It reads `plan` on stdin, and what it writes to `resultFile` is returned. Files are not isolated.
 */
export async function runInSandbox(entry: string, plan: { home: string }, systemConfig: string) {
  refuseUnsafeMachine(plan.home, systemConfig)
  const folder = scratchDir('sandbox')
  const [outfile, resultFile] = [join(folder, 'session.mjs'), join(folder, 'result.json')]
  buildSync({ entryPoints: [entry], outfile, bundle: true, platform: 'node', format: 'esm' })

  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user']
  const isolation = [...asRoot, '--net', '--pid', '--fork', '--mount-proc', '--kill-child']
  const env = { PATH: '/usr/sbin:/usr/bin:/sbin:/bin' }
  const session = promisify(execFile)('unshare', [...isolation, process.execPath, outfile], { env })
  session.child.stdin?.end(JSON.stringify({ ...plan, resultFile }))
  await session
  return JSON.parse(readFileSync(resultFile, 'utf8'))
}
