import { readFileSync } from 'node:fs'

/** What a real agent gave a hook, such as `gemini/BeforeTool`, with any fields changed. */
export function capturedInput(name: string, fields: object = {}) {
  return { ...JSON.parse(readFileSync(`test/fixtures/agents/${name}.json`, 'utf8')), ...fields }
}
