import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { Agent, request } from 'node:http'
import { fleetBatches, fleetRuns } from './fleet'
import { type Figure, medianMs, timeMs } from './measure'
import type { Subject } from './subject'

export const CONNECTIONS = 8
const DO_NOTHING_SERVER = `
  const server = require('node:http').createServer((request, response) => request.resume().on('end', () => response.end('{}')))
  server.listen(0, '127.0.0.1', () => console.log(server.address().port))`

/** Posts every body over eight kept connections, with a client light enough not to be what is measured. */
export async function postAll(url: string, token: string, bodies: Iterable<Buffer | string>): Promise<void> {
  const agent = new Agent({ keepAlive: true })
  const queue = bodies[Symbol.iterator]()
  const post = (body: Buffer | string): Promise<void> =>
    new Promise((resolve, reject) => {
      request(url, { method: 'POST', agent, headers: { authorization: `Bearer ${token}` } }, (response) => {
        if (response.statusCode !== 200) reject(new Error(`${url} answered ${response.statusCode}`))
        response.resume().on('end', resolve)
      })
        .on('error', reject)
        .end(body)
    })
  const connection = async (): Promise<void> => {
    for (let next = queue.next(); !next.done; next = queue.next()) await post(next.value)
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection))
  agent.destroy()
}

export function bodiesOf(runs: number, batch: number, seed: string, shareInputs = false): Buffer[] {
  return Array.from(fleetBatches(fleetRuns(runs, Date.now(), seed, { shareInputs }), batch), (body) =>
    Buffer.from(body),
  )
}

async function doNothingRate(): Promise<number> {
  const server = spawn(process.execPath, ['-e', DO_NOTHING_SERVER], { env: { NODE_ENV: 'production' } })
  const url = `http://127.0.0.1:${Number(await once(server.stdout, 'data'))}/`
  const bodies = bodiesOf(40_000, 1, 'yardstick')
  await postAll(url, '', bodies.slice(0, 5000))
  const ms = await medianMs(() => postAll(url, '', bodies))
  server.kill()
  return (bodies.length / ms) * 1000
}

export async function measureIngest({ url, token, memoryMb }: Subject): Promise<Figure[]> {
  let peakMb = 0
  const rateOf = async (runs: number, batch: number, seed: string, shareInputs = false): Promise<number> => {
    const bodies = bodiesOf(runs, batch, seed, shareInputs)
    const watch = setInterval(() => {
      peakMb = Math.max(peakMb, memoryMb())
    }, 500)
    const ms = await timeMs(() => postAll(`${url}/api/v1/runs`, token, bodies))
    clearInterval(watch)
    return (runs / ms) * 1000
  }
  const yardstick = await doNothingRate()
  const figure = (work: string, value: number, target?: Figure['target']): Figure => ({
    work,
    value,
    unit: 'a second',
    ratio: { value: value / yardstick, of: 'the do-nothing server' },
    target,
  })
  await rateOf(10_000, 1000, 'warm')
  return [
    { work: 'Single POSTs that a do-nothing Node server answers', value: yardstick, unit: 'a second' },
    figure('Runs stored, in batches of 1,000', await rateOf(100_000, 1000, 'batches'), { atLeast: 0.7 }),
    figure('The same, where the gates on one event share its input', await rateOf(100_000, 1000, 'shared', true), {
      atLeast: 0.7,
    }),
    figure('Runs stored, in batches of 100', await rateOf(30_000, 100, 'hundreds')),
    figure('Runs stored, one to a request', await rateOf(5000, 1, 'singles')),
    { work: 'Server memory under ingest', value: peakMb, unit: 'MB', target: { atMost: 500 } },
  ]
}
