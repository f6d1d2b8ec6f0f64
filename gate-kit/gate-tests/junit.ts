import { join } from 'node:path'
import type { GateTest } from '@/core/wire/gate-tests'
import type { ProjectTests } from './run-tests'

/** XML 1.0 cannot hold most control characters, even escaped. */
function escapeXml(text: string): string {
  return text
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[<>&"\n]/g, (mark) => `&#${mark.charCodeAt(0)};`)
}

function element(name: string, attributes: Record<string, string | number>, children: string[] = []): string {
  const written = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`)
  const opening = `<${name}${written.join('')}`
  return children.length > 0 ? `${opening}>\n${children.join('\n').replace(/^/gm, '  ')}\n</${name}>` : `${opening}/>`
}

function gateSuite({ gate, event, file, cases }: GateTest, projectDir: string): string {
  const testCases = cases.map(({ name, expect, line, failure, durationMs }) =>
    element(
      'testcase',
      { classname: gate, name: `${expect}: ${name}`, file: join(projectDir, file), line, time: durationMs / 1000 },
      failure ? [element('failure', { message: failure })] : [],
    ),
  )
  const failures = cases.filter(({ failure }) => failure).length
  return element('testsuite', { name: `${gate} (${event})`, tests: cases.length, failures, errors: 0 }, testCases)
}

function errorSuite({ file, line, message }: ProjectTests['errors'][number], projectDir: string): string {
  const error = element('error', { message: `${file}:${line}: ${message}` })
  const testCase = element('testcase', { classname: file, name: 'is valid', file: join(projectDir, file), line }, [
    error,
  ])
  return element('testsuite', { name: file, tests: 1, failures: 0, errors: 1 }, [testCase])
}

export function junitXml(projects: ProjectTests[]): string {
  const suites = projects.flatMap(({ projectDir, gates, errors }) => [
    ...gates.map((gate) => gateSuite(gate, projectDir)),
    ...errors.map((error) => errorSuite(error, projectDir)),
  ])
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', { name: 'gatewatch' }, suites)}\n`
}
