'use client'

import { useEffect } from 'react'

/** The router looks for the address's anchor only once, which is before streamed content has come. */
export function ScrollToAnchor(): null {
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView()
  }, [])
  return null
}
