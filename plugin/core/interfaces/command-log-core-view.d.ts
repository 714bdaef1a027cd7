/** @module Interface command-log:core/view **/
export function parse(args: string, now: number): Request;
export function title(): string;
export function draw(frame: Frame): Screen;
export function print(frame: Frame): string;
export function act(action: PaneAction): Reaction;
export function key(name: string): Reaction | undefined;
export function fieldFocused(): void;
export function copied(isCopied: boolean): string;
export function focused(action: PaneAction): void;
export function search(text: string): void;
export function nextLook(config: string, now: number): Look | undefined;
export function saw(look: Look, seen: Seen): void;
export function forgot(id: string, fault: string | undefined): string;
export function nextExport(): Exported | undefined;
export function exportReport(written: Array<string>, fault: ExportFault | undefined): string;
export function tallyRules(): Array<Passed>;
export function setWaiting(isWaiting: boolean): void;
export function clear(chosen: Clearing): void;
export function clearedPath(chosen: Clearing): string | undefined;
export function cleared(): string;
export function closed(): void;
export type Passed = import('./command-log-core-guard.js').Passed;
export type Look = import('./command-log-core-journal.js').Look;
export type Seen = import('./command-log-core-journal.js').Seen;
/**
 * # Variants
 * 
 * ## `"plain"`
 * 
 * ## `"dim"`
 * 
 * ## `"strong"`
 * 
 * ## `"good"`
 * 
 * ## `"bad"`
 * 
 * ## `"busy"`
 * 
 * ## `"github"`
 * 
 * ## `"link"`
 */
export type Tone = 'plain' | 'dim' | 'strong' | 'good' | 'bad' | 'busy' | 'github' | 'link';
export interface Span {
  text: string,
  tone: Tone,
}
export type PaneAction = PaneActionAll | PaneActionFailed | PaneActionGithub | PaneActionStats | PaneActionSessions | PaneActionScope | PaneActionSearch | PaneActionEndSearch | PaneActionRow | PaneActionBack | PaneActionCopy | PaneActionCopyLink | PaneActionRunAgain | PaneActionUndo | PaneActionClose | PaneActionForget | PaneActionDelete | PaneActionKeep | PaneActionUp | PaneActionDown | PaneActionPageUp | PaneActionPageDown | PaneActionHome | PaneActionEnd | PaneActionScroll;
export interface PaneActionAll {
  tag: 'all',
}
export interface PaneActionFailed {
  tag: 'failed',
}
export interface PaneActionGithub {
  tag: 'github',
}
export interface PaneActionStats {
  tag: 'stats',
}
export interface PaneActionSessions {
  tag: 'sessions',
}
export interface PaneActionScope {
  tag: 'scope',
}
export interface PaneActionSearch {
  tag: 'search',
}
export interface PaneActionEndSearch {
  tag: 'end-search',
}
export interface PaneActionRow {
  tag: 'row',
  val: number,
}
export interface PaneActionBack {
  tag: 'back',
}
export interface PaneActionCopy {
  tag: 'copy',
}
export interface PaneActionCopyLink {
  tag: 'copy-link',
}
export interface PaneActionRunAgain {
  tag: 'run-again',
}
export interface PaneActionUndo {
  tag: 'undo',
}
export interface PaneActionClose {
  tag: 'close',
}
export interface PaneActionForget {
  tag: 'forget',
}
export interface PaneActionDelete {
  tag: 'delete',
}
export interface PaneActionKeep {
  tag: 'keep',
}
export interface PaneActionUp {
  tag: 'up',
}
export interface PaneActionDown {
  tag: 'down',
}
export interface PaneActionPageUp {
  tag: 'page-up',
}
export interface PaneActionPageDown {
  tag: 'page-down',
}
export interface PaneActionHome {
  tag: 'home',
}
export interface PaneActionEnd {
  tag: 'end',
}
export interface PaneActionScroll {
  tag: 'scroll',
  val: number,
}
export interface Cell {
  spans: Array<Span>,
  action?: PaneAction,
  hotkey?: string,
}
export interface SearchField {
  label: string,
  submitLabel: string,
  text: string,
}
export type Line = LineCells | LineSearch;
export interface LineCells {
  tag: 'cells',
  val: Array<Cell>,
}
export interface LineSearch {
  tag: 'search',
  val: SearchField,
}
export interface Screen {
  lines: Array<Line>,
  focus: PaneAction,
  isTicking: boolean,
  isLoading: boolean,
  needsOutput: boolean,
}
export interface Frame {
  columns: number,
  rows: number,
  isFocused: boolean,
  now: number,
  utcOffsetMinutes: number,
}
export interface Forgetting {
  id: string,
  day: string,
  prefix: string,
}
export type Reaction = ReactionFocus | ReactionFocusSearch | ReactionCopy | ReactionFill | ReactionTell | ReactionForget | ReactionClose;
export interface ReactionFocus {
  tag: 'focus',
  val: PaneAction,
}
export interface ReactionFocusSearch {
  tag: 'focus-search',
}
export interface ReactionCopy {
  tag: 'copy',
  val: string,
}
export interface ReactionFill {
  tag: 'fill',
  val: string,
}
export interface ReactionTell {
  tag: 'tell',
  val: string,
}
export interface ReactionForget {
  tag: 'forget',
  val: Forgetting,
}
export interface ReactionClose {
  tag: 'close',
}
/**
 * # Variants
 * 
 * ## `"jsonl"`
 * 
 * ## `"csv"`
 * 
 * ## `"md"`
 */
export type Format = 'jsonl' | 'csv' | 'md';
export interface Exported {
  path: string,
  text: string,
}
export interface ExportFault {
  path: string,
  cause?: string,
}
/**
 * # Variants
 * 
 * ## `"nothing"`
 * 
 * ## `"conversation"`
 * 
 * ## `"all"`
 */
export type Clearing = 'nothing' | 'conversation' | 'all';
export interface Choice {
  label: string,
  clearing: Clearing,
}
export interface Question {
  text: string,
  choices: Array<Choice>,
}
export type Request = RequestShow | RequestClose | RequestCheck | RequestAllow | RequestRules | RequestRevoke | RequestSave | RequestClear | RequestDoctor | RequestUsage;
export interface RequestShow {
  tag: 'show',
}
export interface RequestClose {
  tag: 'close',
  val: string,
}
export interface RequestCheck {
  tag: 'check',
  val: string,
}
export interface RequestAllow {
  tag: 'allow',
  val: string,
}
export interface RequestRules {
  tag: 'rules',
}
export interface RequestRevoke {
  tag: 'revoke',
  val: string,
}
export interface RequestSave {
  tag: 'save',
}
export interface RequestClear {
  tag: 'clear',
  val: Question,
}
export interface RequestDoctor {
  tag: 'doctor',
}
export interface RequestUsage {
  tag: 'usage',
  val: string,
}
