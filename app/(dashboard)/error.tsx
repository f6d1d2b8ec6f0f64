'use client'

// Here it keeps the top bar. The one above catches a failure of the bar itself.
export { default } from '../error'
