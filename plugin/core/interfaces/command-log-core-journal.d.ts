/** @module Interface command-log:core/journal **/
export function begin(conversation: Conversation): void;
export function adopt(handover: Handover): void;
export function observe(calls: Array<Call>): void;
export function notify(text: string, now: number): void;
export function stopped(task: string, now: number): void;
export function turnCompleted(): void;
export function summarize(): Summary;
export function merge(path: string, text: string): string;
export function keptFileAt(path: string): KeptFile | undefined;
export function hearMarks(text: string): void;
export function withMark(marks: string, id: string): string;
export function without(text: string, id: string): string | undefined;
export function whyKept(): string;
export function saved(path: string): void;
export function saveFailed(folder: string, cause: string): string | undefined;
export function noticeForModel(isSubagent: boolean): string | undefined;
export function nextJob(): Job | undefined;
export function listed(path: string, entries: string): void;
export function listFailed(path: string, cause: string): void;
export function removed(path: string, isGone: boolean): void;
export function loaded(path: string, text: string | undefined): void;
export function aboutPath(): string | undefined;
export function transcriptEndBytes(): number;
export function describe(stored: string, transcript: string): string | undefined;
export function witness(): string | undefined;
export function vanished(): void;
export function expire(days: number, now: number): void;
export function nextExpiryJob(): Job | undefined;
export type Choice = import('./command-log-core-guard.js').Choice;
export type Decision = import('./command-log-core-guard.js').Decision;
export type Permission = import('./command-log-core-guard.js').Permission;
export type Write = import('./command-log-core-guard.js').Write;
export interface ToolResult {
  isError?: boolean,
  deny?: string,
  text?: string,
  interrupted?: boolean,
  isDone?: boolean,
  backgroundTaskId?: string,
  taskId?: string,
  timeoutMs?: number,
  exitMeaning?: string,
  returnCodeInterpretation?: string,
  isAborted?: boolean,
}
export interface Checked {
  permission: Permission,
  hasApprover: boolean,
  at: number,
}
export interface Guarded {
  decision: Decision,
  writes: Array<Write>,
}
export interface Call {
  id: string,
  tool: string,
  command: string,
  description?: string,
  folder: string,
  session: string,
  agent?: string,
  origin: string,
  isAnnounced: boolean,
  started: number,
  guarded?: Guarded,
  checked?: Checked,
  choice?: Choice,
  ran?: number,
  ended?: number,
  reply?: ToolResult,
}
export interface Metric {
  operation: string,
  verdict: string,
  outcome: string,
  durationMs: number,
}
export interface Slice {
  path: string,
  offset: number,
  length: number,
  needles: Array<string>,
}
export type Look = LookNames | LookSize | LookLines;
export interface LookNames {
  tag: 'names',
  val: string,
}
export interface LookSize {
  tag: 'size',
  val: string,
}
export interface LookLines {
  tag: 'lines',
  val: Slice,
}
export type Seen = SeenNothing | SeenTexts | SeenSize;
export interface SeenNothing {
  tag: 'nothing',
}
export interface SeenTexts {
  tag: 'texts',
  val: Array<string>,
}
export interface SeenSize {
  tag: 'size',
  val: number,
}
export interface IndexFile {
  path: string,
  text: string,
}
export interface Titled {
  path: string,
  transcript: string,
}
export interface KeptFile {
  path: string,
  marks: string,
  busy: string,
  busyMs: number,
  draft: string,
  writersDraft: string,
  derived: Array<string>,
  mustStay: boolean,
}
export type Job = JobListFolders | JobReadFiles | JobReadTitles | JobWrite | JobRemove | JobPause | JobRedraw | JobNotice;
export interface JobListFolders {
  tag: 'list-folders',
  val: Array<string>,
}
export interface JobReadFiles {
  tag: 'read-files',
  val: Array<string>,
}
export interface JobReadTitles {
  tag: 'read-titles',
  val: Array<Titled>,
}
export interface JobWrite {
  tag: 'write',
  val: Array<IndexFile>,
}
export interface JobRemove {
  tag: 'remove',
  val: Array<string>,
}
export interface JobPause {
  tag: 'pause',
}
export interface JobRedraw {
  tag: 'redraw',
}
export interface JobNotice {
  tag: 'notice',
  val: string,
}
export interface Handover {
  writer: string,
  lines: string,
}
export interface Summary {
  status?: string,
  unsaved: Array<string>,
  metrics: Array<Metric>,
  handover: Handover,
}
export interface Conversation {
  writer: string,
  session: string,
  project: string,
  home: string,
  now: number,
}
