// The host aborts whatever is started from a call that the person interrupts, however it is reached. Work that
// must outlast the call is therefore started by one loop, which runs on from `session.start`.
import type { EngineInterface } from 'claude-code'

const due = new Set<string>()
const waiting: (() => void)[] = []
let wake: (() => void) | undefined

export async function serve(): Promise<void> {
  while (wake === undefined) {
    await new Promise<void>(woken => {
      wake = woken
    })
    wake = undefined
    for (const start of waiting.splice(0)) start()
  }
}

export function detached<T>(work: () => Promise<T>): Promise<T> {
  if (wake === undefined) return work()
  wake()
  return new Promise<T>((resolve, reject) => waiting.push(() => work().then(resolve, reject)))
}

/** Does `work` after a while, unless a timer of this name is already set. */
export function later(
  $: EngineInterface,
  name: 'retry' | 'tick' | 'results' | 'watch',
  ms: number,
  work: () => void,
): void {
  if (!due.has(name)) $.clock.after(ms, () => due.delete(name) && work())
  due.add(name)
}
