import { SHEET_STYLE } from '@/components/reports/sheet-style'

// The dashboard's policy allows no inline style sheet.
export function GET(): Response {
  return new Response(SHEET_STYLE, { headers: { 'content-type': 'text/css; charset=utf-8' } })
}
