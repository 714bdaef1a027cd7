// What is said and decided when the core is gone: the only rule, and the only words about a command, not in Rust.
import type { Check, Objection, Options, Verdict } from '../core/interfaces/command-log-core-guard.js'
import { isShell } from './input.ts'

const NAMES_GITHUB = /(?:^|[^\w])gh(?![\w-])|(?:api|uploads)\.github\.com|\.ghe\.com|GITHUB_(?:API|GRAPHQL)_URL/i
const DESTROYING_PUSH = /\spush\s(?:[^\n;&|]{0,400}\s)?(?:-[a-z]*[fd]|--(?:force|de|m|pru)|[+:]\S)/
const GITHUB_TOOL = /^CodeHost$|^mcp__.*(?:github|(?<![a-z])gh(?:es?)?(?![a-z])).*__/i
const REASON = 'command-log: this may change GitHub\n  Cannot tell: it names gh or GitHub, and the guard has failed.'
const REFUSAL = `${REASON}\nNobody can be asked here. Leave this command to the person.`

export const FAILED = 'The core failed. Run /reload-plugins, and report it if it fails again.'

export const notLoaded = (cause: string): string =>
  `The core did not load (${cause.slice(0, 120)}). Commands that name gh, pushes that force or delete, and GitHub's tools that may write are asked about, the others run, and nothing is logged. Update Claude Code to 2.1.352 or later, or else reinstall the plugin.`

export const trapped = (cause: string): string =>
  `The core failed (${cause.slice(0, 120)}). It starts afresh for the next command, and any command it fails on is asked about if it names gh. Please report this.`

function mayWrite(tool: string, input: string, isReadOnly: boolean): boolean {
  if (!isShell(tool)) return GITHUB_TOOL.test(tool) && !isReadOnly
  const unquoted = input.replace(/\\\n|\$?['"]|\\/g, '')
  return NAMES_GITHUB.test(unquoted) || (unquoted.includes('git') && DESTROYING_PUSH.test(unquoted))
}

export function blindVerdict(
  tool: string,
  input: string,
  isReadOnly: boolean,
  { askGhWrite, deny }: Options,
): Verdict | undefined {
  if (!(askGhWrite || deny.trim() !== '') || !mayWrite(tool, input, isReadOnly)) return
  return { decision: 'ask', reason: REASON, refusal: REFUSAL, explanation: REASON, writes: [], previews: [] }
}

export function blindObjection(verdict: Verdict | undefined, check: Check): Objection | undefined {
  if (!verdict || verdict.decision === 'pass' || check.beneath === 'deny') return
  return { decision: verdict.decision, reason: check.hasApprover || check.isQuery ? verdict.reason : verdict.refusal }
}
