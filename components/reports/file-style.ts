import { SHEET_STYLE } from './sheet-style'

/** The dashboard's colours, light and dark, as far as the sheet uses them. */
export const SHEET_COLOURS: Record<string, [light: string, dark: string]> = {
  page: ['#f7f7f9', '#0f1014'],
  surface: ['#ffffff', '#17181e'],
  sunken: ['#f2f2f6', '#202129'],
  line: ['#e5e5eb', '#2a2c36'],
  ink: ['#1a1b23', '#ececf1'],
  muted: ['#5f6272', '#9c9fb0'],
  accent: ['#4b45d6', '#9d9bff'],
  bad: ['#c2253d', '#ff8593'],
  caution: ['#935a00', '#eeb549'],
  good: ['#16754a', '#5ccf96'],
  ask: ['#8235c8', '#cd9cfa'],
  halt: ['#ab1f7d', '#f58ccf'],
  error: ['#b4430a', '#ff9b63'],
  timeout: ['#77613c', '#cdb68c'],
}

function colours(scheme: 0 | 1): string {
  return Object.entries(SHEET_COLOURS)
    .map(([name, values]) => `--color-${name}: ${values[scheme]};`)
    .join(' ')
}

/** What the dashboard gives the sheet, for a file that stands alone. Paper is always light. */
export const FILE_STYLE = `
:root { ${colours(0)} --color-block: var(--color-bad); --color-warn: var(--color-caution); }
@media screen and (prefers-color-scheme: dark) { :root { color-scheme: dark; ${colours(1)} } }
body { margin: 0; font-family: Inter, -apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, Arial, sans-serif; }
@media screen { body { padding: min(2rem, 2vw); background: var(--color-page); } }
@page { margin: 16mm 17mm 18mm; @bottom-right { content: counter(page) ' / ' counter(pages); color: ${SHEET_COLOURS.muted?.[0]}; font: 7.5pt Arial, sans-serif; } }
${SHEET_STYLE}`
