/** @module Interface command-log:core/guard **/
export function setLanguage(language: Language): void;
export function configure(options: Options, granted: string, environment: Array<[string, string]>): Array<string>;
export function beginProfile(firstRun: number | undefined): void;
export function profileLookups(): Array<Lookup>;
export function lookedUp(lookup: Lookup, found: Found): void;
export function judge(command: string, dialect: Dialect, files: Array<File>): Answer;
export function judgeCall(tool: string, input: string, files: Array<File>, isReadOnly: boolean): Answer;
export function object(verdict: Verdict, check: Check): Objection | undefined;
export function question(verdict: Verdict, theirs: string | undefined): string | undefined;
export function newDialog(verdict: Verdict, asking: Asking): Dialog | undefined;
export function resolve(dialog: Dialog, heard: Heard): Resolution | undefined;
export function remember(dialog: Dialog, choice: Choice, allowOption: string | undefined): Grant;
export function isWaived(tool: string, verdict: Verdict, beneath: Beneath): boolean;
export function revoke(rules: string, allowOption: string | undefined): Grant;
export function listRules(passed: Array<Passed>): string;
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
/**
 * # Variants
 * 
 * ## `"text"`
 * 
 * ## `"real-path"`
 * 
 * ## `"names"`
 */
export type Aspect = 'text' | 'real-path' | 'names';
/**
 * # Variants
 * 
 * ## `"walk"`
 * 
 * ## `"search"`
 * 
 * ## `"last-search"`
 * 
 * ## `"recheck"`
 */
export type Stage = 'walk' | 'search' | 'last-search' | 'recheck';
export interface Progress {
  stage: Stage,
  round: number,
  work: number,
}
export interface Wanted {
  aspect: Aspect,
  path: string,
  length: number,
  progress: Progress,
}
export interface File {
  wanted: Wanted,
  text?: string,
}
export interface Entry {
  name: string,
  modified: number,
}
export type Lookup = LookupFile | LookupFolder;
export interface LookupFile {
  tag: 'file',
  val: Wanted,
}
export interface LookupFolder {
  tag: 'folder',
  val: string,
}
export type Found = FoundNothing | FoundText | FoundEntries;
export interface FoundNothing {
  tag: 'nothing',
}
export interface FoundText {
  tag: 'text',
  val: string,
}
export interface FoundEntries {
  tag: 'entries',
  val: Array<Entry>,
}
/**
 * # Variants
 * 
 * ## `"english"`
 * 
 * ## `"korean"`
 */
export type Language = 'english' | 'korean';
/**
 * # Variants
 * 
 * ## `"bash"`
 * 
 * ## `"zsh"`
 * 
 * ## `"powershell"`
 */
export type Dialect = 'bash' | 'zsh' | 'powershell';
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
  heading: string,
  title: string,
  body: string,
}
export interface Verdict {
  decision: Decision,
  reason: string,
  refusal: string,
  explanation: string,
  warning?: string,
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
  option?: string,
  text: string,
}
export interface Passed {
  rule: string,
  isRefused: boolean,
  count: number,
  latest: string,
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
export interface Beneath {
  decision: Permission,
  rule?: string,
  hook?: string,
  plugin?: string,
  setting?: string,
  ceiling?: string,
}
export interface Asking {
  tool: string,
  input: string,
  approver?: string,
  beneath: Beneath,
  mode?: string,
  agent?: string,
  isUnsandboxed: boolean,
  isOptionLocked: boolean,
}
/**
 * # Variants
 * 
 * ## `"yes"`
 * 
 * ## `"conversation"`
 * 
 * ## `"always"`
 * 
 * ## `"no"`
 */
export type Choice = 'yes' | 'conversation' | 'always' | 'no';
export interface Button {
  label: string,
  choice: Choice,
}
export interface HostRule {
  toolName: string,
  ruleContent: string,
}
export interface Dialog {
  header: string,
  question: string,
  buttons: Array<Button>,
  above: Array<Preview>,
  rules: string,
  hostRules: Array<HostRule>,
  tool?: string,
}
export interface Heard {
  answer?: string,
  engineAnswer?: string,
  isDrawn: boolean,
  isAnsweredByHook: boolean,
}
export interface Resolution {
  choice: Choice,
  message: string,
  endsTurn: boolean,
}
export interface Checkup {
  hostVersion: string,
  history: string,
  historyFault?: string,
  decision: Permission,
  decidedBy?: string,
  heard: boolean,
}
