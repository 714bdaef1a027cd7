// How the probe takes and shows a time.
export type Figures = Record<string, string>

export const shown = (ms: number): string => `${ms.toFixed(ms < 10 ? 2 : 0)} ms`

export function timed(work: () => unknown): number {
  const start = performance.now()
  work()
  return performance.now() - start
}
