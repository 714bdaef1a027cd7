/** @module Interface command-log:core/guard **/
export function configure(options: Options, granted: string, environment: Array<[string, string]>): Array<string>;
export function judge(command: string, dialect: Dialect, files: Array<File>): Answer;
export function judgeCall(tool: string, command: string, files: Array<File>): Answer;
export function object(verdict: Verdict, check: Check): Objection | undefined;
export function question(verdict: Verdict, theirs: string | undefined): string | undefined;
export function explain(verdict: Verdict | undefined): string;
export function allow(rules: string, origin: string): Grant;
export function sample(): string;
export function doctor(checkup: Checkup): string;
export interface Options {
  askGhWrite: boolean,
  askGitPush: boolean,
  allow: string,
  deny: string,
}
export interface Wanted {
  path: string,
  length: number,
  work: number,
}
export interface File {
  wanted: Wanted,
  text?: string,
}
/**
 * # Variants
 * 
 * ## `"bash"`
 * 
 * ## `"powershell"`
 */
export type Dialect = 'bash' | 'powershell';
/**
 * # Variants
 * 
 * ## `"pass"`
 * 
 * ## `"ask"`
 * 
 * ## `"deny"`
 */
export type Decision = 'pass' | 'ask' | 'deny';
export type Write = string;
export interface Preview {
  title: string,
  body: string,
}
export interface Verdict {
  decision: Decision,
  reason: string,
  refusal: string,
  explanation: string,
  writes: Array<Write>,
  previews: Array<Preview>,
}
export type Answer = AnswerHarmless | AnswerNeeds | AnswerWrites;
export interface AnswerHarmless {
  tag: 'harmless',
}
export interface AnswerNeeds {
  tag: 'needs',
  val: Array<Wanted>,
}
export interface AnswerWrites {
  tag: 'writes',
  val: Verdict,
}
export interface Grant {
  rules: string,
  text: string,
}
/**
 * # Variants
 * 
 * ## `"allow"`
 * 
 * ## `"ask"`
 * 
 * ## `"deny"`
 */
export type Permission = 'allow' | 'ask' | 'deny';
export interface Check {
  beneath: Permission,
  hasApprover: boolean,
  isQuery: boolean,
}
export interface Objection {
  decision: Permission,
  reason: string,
}
export interface Checkup {
  hostVersion: string,
  history: string,
  historyFault?: string,
  decision: Permission,
  decidedBy?: string,
  heard: boolean,
}
