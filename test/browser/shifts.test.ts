import { beforeAll, expect, test } from 'vitest'
import { openPage } from '../support/browser'
import { startDemo, type TestServer } from '../support/server'

let demo: TestServer

beforeAll(async () => {
  demo = await startDemo()
})

test('of the demo’s gates, one surges and one has gone quiet, whatever the range', async () => {
  for (const days of [1, 30, 365]) {
    const { findings } = await demo.api(`/api/v1/findings?days=${days}`)
    const shifted = findings.filter(({ kind }) => ['surge', 'went-quiet'].includes(kind))
    expect(shifted.map(({ gate, kind }) => `${gate} ${kind}`).sort()).toEqual([
      'known-recipients surge',
      'refund-limit went-quiet',
    ])
  }
})

test('a surge leads to its fires', async () => {
  const page = await openPage(demo.link)
  await page.goto(`${demo.url}/?repo=help-desk`)
  const finding = page.getByRole('listitem').filter({ hasText: 'jumped from firing on' })
  await finding.getByRole('link', { name: 'See the fires' }).click()
  await page.getByText('That address is not in customers.csv.').first().waitFor()
})

test('each finding says since when it has held', async () => {
  const page = await openPage(demo.link)
  await page.goto(demo.url)
  const { findings } = await demo.api('/api/v1/findings')
  const dated = findings.flatMap(({ since }) => since ?? [])
  expect([dated.length > 0, dated.length]).toEqual([true, findings.length])
  const card = page.getByRole('region', { name: 'Needs you' })
  await card.getByText('Since').first().waitFor()
  const shown = card.locator('li:has(button:text-is("Dismiss")) time')
  expect((await shown.evaluateAll((all) => all.map((time) => time.getAttribute('datetime')))).sort()).toEqual(
    dated.sort(),
  )
})

test('an archived gate leaves the overview’s totals, and the list behind them', async () => {
  const page = await openPage(demo.link)
  const totals = page.getByRole('region', { name: 'Totals' })
  const stopped = async () => {
    await page.goto(`${demo.url}/?repo=help-desk`)
    return Number(/Stopped\s+([\d,]+)/.exec(await totals.innerText())?.[1].replaceAll(',', ''))
  }
  const before = await stopped()
  const { gates } = await demo.api('/api/v1/gates?repo=help-desk')
  const { id, verdicts } = gates.find(({ name }) => name === 'known-recipients')
  const runs = verdicts.block
  await demo.api(`/api/v1/gates/${id}`, { archived: true }, 'PATCH')
  expect([runs > 0, await stopped()]).toEqual([true, before - runs])

  const listed = async () => {
    const title = await page.getByRole('heading', { name: /[\d,]+ runs$/ }).innerText()
    return Number(/([\d,]+) runs$/.exec(title)?.[1].replaceAll(',', ''))
  }
  await totals.getByRole('link').first().click()
  expect(await listed()).toBe(before - runs)
  await page.getByRole('button', { name: 'No archived gates' }).click()
  await expect.poll(listed, { timeout: 10_000 }).toBe(before)
})
