export function textField(record: unknown, field: string): string | null {
  const value = (record as Record<string, unknown> | null | undefined)?.[field]
  return typeof value === 'string' && value !== '' ? value : null
}
