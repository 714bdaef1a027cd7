// Places the lines that the core lays out, and hands it the person's keys and clicks.
import type { ClientKeyEvent, EngineInterface, RenderElement, RenderInput, RenderSurface, TextProps } from 'claude-code'
import type { Cell, Frame, Line, PaneAction, Reaction, Tone } from '../core/interfaces/command-log-core-view.js'
import { whyNoCore } from './core.ts'
import { later } from './detached.ts'
import { inTurn } from './files.ts'
import { forget } from './forgetting.ts'
import { work } from './jobs.ts'
import { withJournal } from './journal.ts'
import { fetchOutput } from './output.ts'
import { save } from './saving.ts'

export const PANE = 'command-log'
const TICK_MS = 1000
/** Above the prompt the host would give a third of the window, which at 24 rows leaves four for the list. */
const INLINE_ROWS = 12
/** A key that moves the focus to the prompt gets there within this time. */
const HANDOFF_MS = 150
const STYLES: Record<Tone, TextProps> = {
  plain: {},
  dim: { dimColor: true },
  strong: { bold: true },
  good: { color: 'success' },
  bad: { color: 'error' },
  busy: { color: 'suggestion' },
  github: { color: 'merged', bold: true },
  link: { color: 'suggestion', underline: true },
}

/** The action of each button that has been drawn, by the key with which the host names it. */
const buttons = new Map<string, PaneAction>()
/** The element to focus once it has been drawn. */
let wantedFocus: string | undefined
let wasWaiting = false
/** When the pane was last drawn with the focus, or infinity while it has it. */
let focusedUntil = 0
/** The host empties a field when it is submitted, so a new one takes its place. */
let searchField = 'search-field'

const keyOf = (action: PaneAction): string => ('val' in action ? `${action.tag}-${action.val}` : action.tag)

export function frameOf(columns: number, rows: number, isFocused = false): Frame {
  return { columns, rows, isFocused, now: Date.now(), utcOffsetMinutes: -new Date().getTimezoneOffset() }
}

async function react($: EngineInterface, reaction: Reaction | undefined, surface?: RenderSurface): Promise<void> {
  if (reaction?.tag === 'focus-search') {
    await $.ui.focus({ requestId: PANE, key: searchField }).catch(() => undefined)
  } else if (reaction?.tag === 'focus') {
    wantedFocus = keyOf(reaction.val)
    $.ui.invalidate('ui.render')
  } else if (reaction?.tag === 'copy') {
    const { isCopied } = await $.ui.copy({ text: reaction.val, surface })
    $.ui.toast((await withJournal($, core => core.view.copied(isCopied))) ?? whyNoCore())
  } else if (reaction?.tag === 'tell') {
    $.ui.toast(reaction.val)
  } else if (reaction?.tag === 'forget') {
    await save($)
    $.ui.toast((await inTurn(() => forget($, reaction.val))) ?? whyNoCore())
    await save($)
    await react($, { tag: 'focus', val: { tag: 'row', val: 0 } })
  } else {
    await closePane($)
    if (reaction?.tag === 'fill') await $.prompt.fill({ text: reaction.val })
  }
}

export async function act($: EngineInterface, action: PaneAction, surface?: RenderSurface): Promise<void> {
  await react($, await withJournal($, core => core.view.act(action)), surface)
}

/** Answers with whether the core took the key. */
export async function pressed($: EngineInterface, { key, ctrl, meta }: ClientKeyEvent): Promise<boolean> {
  const reaction = ctrl || meta ? undefined : await withJournal($, core => core.view.key(key))
  if (reaction) await react($, reaction)
  return reaction !== undefined
}

export async function focused($: EngineInterface, key: string | undefined): Promise<void> {
  const action = buttons.get(key ?? '')
  if (action) await withJournal($, core => core.view.focused(action))
  if (key === searchField) await withJournal($, core => core.view.fieldFocused())
  $.ui.invalidate('ui.render')
}

export async function setWaiting($: EngineInterface, isWaiting: boolean): Promise<void> {
  if (isWaiting === wasWaiting) return
  wasWaiting = isWaiting
  await withJournal($, core => core.view.setWaiting(isWaiting))
  $.ui.invalidate('ui.render')
}

export const hadKeysJustNow = (): boolean => Date.now() - focusedUntil < HANDOFF_MS

/** Opens the pane with the focus, and answers with whether it has a place on screen. */
export async function openPane($: EngineInterface): Promise<boolean> {
  const title = await withJournal($, core => core.view.title())
  return (await $.ui.open({ id: PANE, title, focus: true, rows: INLINE_ROWS })).isPlaced
}

export async function closePane($: EngineInterface): Promise<void> {
  await $.ui.close({ id: PANE })
  await withJournal($, core => core.view.closed())
}

async function search($: EngineInterface, text: string): Promise<void> {
  await withJournal($, core => core.view.search(text))
  $.ui.invalidate('ui.render')
}

/** A render hook may not start work of its own, so what follows a drawing is left to timers. */
function afterDrawing($: EngineInterface, keys: string[], isLoading: boolean, isTicking: boolean): void {
  const key = keys.find(one => one === wantedFocus)
  if (key !== undefined) wantedFocus = undefined
  if (key !== undefined) $.clock.after(0, () => void $.ui.focus({ requestId: PANE, key }).catch(() => undefined))
  if (isLoading) $.clock.after(0, () => void work($))
  if (isTicking) later($, 'tick', TICK_MS, () => $.ui.invalidate('ui.render'))
}

export async function drawPane($: EngineInterface, e: RenderInput<'Pane'>): Promise<RenderElement> {
  const { Box, Text, Button, Input, Link } = $.ui.resolve(e)
  focusedUntil = e.props.isFocused ? Number.POSITIVE_INFINITY : Math.min(focusedUntil, Date.now())
  const screen = await withJournal($, core =>
    core.view.draw(frameOf(e.props.bodyColumns, e.props.scroll.bodyRows, e.props.isFocused)),
  )
  if (!screen) return <Text color="error">{whyNoCore()}</Text>
  const keys: string[] = []

  const drawCell = ({ spans, action, hotkey }: Cell): RenderElement => {
    const texts = spans.map(({ text, tone }) =>
      tone === 'link' ? <Link href={text} /> : <Text {...STYLES[tone]}>{text}</Text>,
    )
    if (action === undefined) return <Text wrap="truncate-end">{texts}</Text>
    const key = keyOf(action)
    keys.push(key)
    buttons.set(key, action)
    const focus = key === keyOf(screen.focus) ? ({ autoFocus: true } as const) : {}
    return (
      <Button key={key} plain hotkey={hotkey} {...focus} onPress={() => act($, action, e.surface)}>
        {texts}
      </Button>
    )
  }
  const drawLine = (line: Line): RenderElement => {
    if (line.tag === 'cells') return <Box flexDirection="row">{line.val.map(drawCell)}</Box>
    const handlers = {
      onInput: (text: string) => void search($, text),
      onSubmit: () => {
        searchField = `search-field-${Date.now()}`
        void act($, { tag: 'end-search' })
      },
    }
    const { label, submitLabel, text } = line.val
    return <Input key={searchField} label={label} value={text} submitLabel={submitLabel} {...handlers} />
  }

  const lines = screen.lines.map(drawLine)
  afterDrawing($, keys, screen.isLoading, screen.isTicking)
  if (screen.needsOutput) $.clock.after(0, () => void fetchOutput($))
  return <Box flexDirection="column">{lines}</Box>
}
