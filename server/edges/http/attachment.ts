/** The headers of a download. Only the plainest characters of the name are kept, since it may hold a repo's. */
export function attachment(
  name: string,
  type: string,
  disposition: 'attachment' | 'inline' = 'attachment',
): Record<string, string> {
  return {
    'content-type': type,
    'content-disposition': `${disposition}; filename="${name.replace(/[^\w.-]+/g, '_').slice(-150)}"`,
    'cache-control': 'no-store',
  }
}
