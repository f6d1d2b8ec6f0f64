'use client'

import { type ReactNode, useEffect, useRef } from 'react'

/** The router looks for the address's anchor only once, which is before streamed content has come. */
export function ScrollToAnchor(): null {
  useEffect(() => {
    document.getElementById(location.hash.slice(1))?.scrollIntoView()
  }, [])
  return null
}

/** Brings its place on the page into view, once. */
export function ScrollHere(): ReactNode {
  const mark = useRef<HTMLSpanElement>(null)
  useEffect(() => {
    mark.current?.scrollIntoView({ block: 'center' })
  }, [])
  return <span ref={mark} className="absolute" />
}
