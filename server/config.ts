/** What `gatewatch start` or `gatewatch demo` tells the server process, in the variable GATEWATCH_SERVER. */
export interface ServerConfig {
  host: string
  port: number
  databaseUrl: string
  /** The owner's token. Null in the demo, which holds nothing of the user's and asks for no sign-in. */
  token: string | null
}

export function serverConfig(): ServerConfig {
  return JSON.parse(process.env.GATEWATCH_SERVER as string)
}

export function isDemo(): boolean {
  return serverConfig().token === null
}
