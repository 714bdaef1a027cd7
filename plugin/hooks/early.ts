// Starts on a verdict while the host is still getting to its permission check, so that the two take their time together.
import type { EngineInterface } from 'claude-code'
import type { Verdict } from '../core/interfaces/command-log-core-guard.js'
import { edits, judge } from './guard.ts'

type Early = { id: string; command: string; began: number; edits: number; verdict: Promise<Verdict | undefined> }

/** A check that comes later than this has waited for something, which may have changed a file. */
const FRESH_MS = 30

let latest: Early | undefined

export function judgeEarly($: EngineInterface, id: string, tool: string, command: string): void {
  latest = { id, command, began: Date.now(), edits: edits(), verdict: judge($, tool, command) }
}

/** The verdict that was begun on this very command, unless a file may have changed since. */
export function takeEarly(id: string, command: string): Early['verdict'] | undefined {
  if (latest?.id !== id) return undefined
  const early = latest
  latest = undefined
  const holds = early.command === command && early.edits === edits() && Date.now() - early.began < FRESH_MS
  return holds ? early.verdict : undefined
}
