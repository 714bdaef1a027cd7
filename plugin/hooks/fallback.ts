// What is decided when the core is gone: the only rule that is not in Rust.
import type { Check, Objection, Options, Verdict } from '../core/interfaces/command-log-core-guard.js'
import { isShell } from './input.ts'
import { language } from './language.ts'
import { WORDS } from './words.ts'

const NAMES_GITHUB = /(?:^|[^\w])gh(?![\w-])|(?:api|uploads)\.github\.com|\.ghe\.com|GITHUB_(?:API|GRAPHQL)_URL/i
const DESTROYING_PUSH = /\spush\s(?:[^\n;&|]{0,400}\s)?(?:-[a-z]*[fd]|--(?:force|de|m|pru)|[+:]\S)/
const GITHUB_TOOL = /^CodeHost$|^mcp__.*(?:github|(?<![a-z])gh(?:es?)?(?![a-z])).*__/i
const REFUSAL = `${WORDS.english.reason}\nNobody can be asked here. Leave this command to the person.`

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
  const { reason } = WORDS[language()]
  return { decision: 'ask', reason, refusal: REFUSAL, explanation: reason, writes: [], previews: [] }
}

export function blindObjection(verdict: Verdict | undefined, check: Check): Objection | undefined {
  if (!verdict || verdict.decision === 'pass' || check.beneath === 'deny') return
  return { decision: verdict.decision, reason: check.hasApprover || check.isQuery ? verdict.reason : verdict.refusal }
}
