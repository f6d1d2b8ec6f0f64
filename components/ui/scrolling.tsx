'use client'

import { type ReactNode, useEffect, useRef } from 'react'

/** Brings its place on the page into view, once. */
export function ScrollHere(): ReactNode {
  const mark = useRef<HTMLSpanElement>(null)
  useEffect(() => {
    mark.current?.scrollIntoView({ block: 'center' })
  }, [])
  return <span ref={mark} className="absolute" />
}
