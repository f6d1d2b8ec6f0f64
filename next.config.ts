import type { NextConfig } from 'next'

const root = process.cwd()

const config: NextConfig = {
  output: 'standalone',
  outputFileTracingRoot: root,
  turbopack: { root },
  images: { unoptimized: true },
  // Loading every route before the first request would take time and memory for screens that may never be opened.
  experimental: { preloadEntriesOnStart: false },
  poweredByHeader: false,
  // Otherwise the development server writes an AGENTS.md into the project.
  agentRules: false,
  // Otherwise Next respells 127.0.0.1 as localhost, takes the rewrite to the sign-in page for another server's, and loops.
  skipProxyUrlNormalize: true,
  // On loopback, zipping a reply takes longer than sending it.
  compress: false,
  // `npm run typecheck` does this, for the command and the client too.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'x-content-type-options', value: 'nosniff' },
        { key: 'referrer-policy', value: 'same-origin' },
      ],
    },
  ],
}

export default config
