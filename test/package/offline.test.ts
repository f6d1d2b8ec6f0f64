import { spawnSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchDir, scratchHome } from '../support/scratch'
import { expectMainJob } from './main-job'
import { freshCheckout, npmEnv, run, userPath } from './npm'

const CAN_TRACE = spawnSync('strace', ['true']).status === 0

test.skipIf(!CAN_TRACE)('`npm start` builds a checkout and serves it, and neither contacts the internet', async () => {
  const checkout = await freshCheckout()
  const user = scratchHome({ PATH: userPath(), npm_config_update_notifier: 'false' })
  await run(['npm', 'ci', '--ignore-scripts'], checkout, npmEnv(user))

  const traces = scratchDir('traces')
  const strace = `exec strace -f --seccomp-bpf -qq -e signal=none -e trace=connect,sendto,sendmsg,sendmmsg -s 0 -o "$0/$$" "$@"`
  const traced = ['sh', '-c', strace, traces]
  await expectMainJob(user, [...traced, 'node', 'dist/cli/gatewatch.js'], {
    start: [...traced, 'npm', 'start', '--'],
    cwd: checkout,
  })

  const calls = readdirSync(traces).flatMap((file) => readFileSync(join(traces, file), 'utf8').split('\n'))
  const network = calls.filter((call) => call.includes('AF_INET'))
  expect(network.length).toBeGreaterThan(0)
  // Port 53 is a name being looked up, even on loopback.
  expect(network.filter((call) => !/"(127\.0\.0\.1|::1)"/.test(call) || call.includes('htons(53)'))).toEqual([])
})
