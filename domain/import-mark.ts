/** How far the import of past transcripts has come. It is under way for as long as `seq` keeps growing. */
export interface ImportMark {
  seq: number
  sessions: number
}
