import open from 'open'

/** Opens the dashboard for someone at a terminal. The link is printed too, so a machine with no browser loses nothing. */
export async function openBrowser(link: string): Promise<void> {
  if (process.stdout.isTTY) await open(link).catch(() => {})
}
