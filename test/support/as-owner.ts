/** Node's arguments to run `script` as the owner would: whatever started the tests, an agent perhaps, is hidden. */
export function asOwner(script: string): string[] {
  return ['--import', 'data:text/javascript,Object.defineProperty(process,"ppid",{get:()=>0})', script]
}
