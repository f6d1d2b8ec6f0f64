/** Cuts a wait short. A ring that comes while nobody waits is kept for the next. */
export class Bell {
  private hasRung = false
  private wake = (): void => {}

  ring(): void {
    this.hasRung = true
    this.wake()
  }

  async wait(ms: number, signal: AbortSignal): Promise<void> {
    if (!this.hasRung && !signal.aborted) {
      const woken = new Promise<void>((resolve) => {
        this.wake = resolve
      })
      const timer = setTimeout(this.wake, ms)
      signal.addEventListener('abort', this.wake)
      await woken
      clearTimeout(timer)
      signal.removeEventListener('abort', this.wake)
    }
    this.hasRung = false
  }
}
