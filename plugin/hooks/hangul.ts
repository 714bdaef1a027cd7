// An input method holds a letter back until the next key, and then sends both at once. The host raises no `ui.key` for keys
// that come together, and puts the letter in the prompt. So one that was meant for the pane is taken back from there.
import type { EngineInterface } from 'claude-code'
import { language } from './language.ts'
import { hadKeysJustNow, openPane, pressed } from './pane.tsx'
import { WORDS } from './words.ts'

/** What the buttons' letter keys type while Hangul input is on. The core knows which is which. */
export const HANGUL_KEYS: string[] = [...'ㅁㅠㅊㅇㄷㄹㅎㅣㅜㅂㄱㄴㅕㅈㅛ']
/** The same as they reach the prompt, where Space may be what ended the letter. */
export const HANGUL_TEXTS: string[] = HANGUL_KEYS.flatMap(key => [key, `${key} `])
/** By then the host is done with the keys that came together, and has put a prompt that was dropped back in the box. */
const SETTLE_MS = 100

/** The letter that is being taken back. */
let taking: string | undefined

async function returnToPane($: EngineInterface, letter: string): Promise<void> {
  taking = undefined
  if ((await $.prompt.read()).text === letter) await $.prompt.fill({ text: '' })
  // The letter may have closed it.
  if ((await $.ui.panes()).length > 0) await openPane($)
}

/** Answers with whether the pane took the letter. */
export async function takeBack($: EngineInterface, text: string): Promise<boolean> {
  if (!hadKeysJustNow()) return false
  const letter = text.trimEnd()
  taking = letter
  const isTaken = (await $.ui.panes()).length > 0 && (await pressed($, { key: letter }))
  if (isTaken) $.clock.after(SETTLE_MS, () => void returnToPane($, letter).catch(() => undefined))
  else taking = undefined
  return isTaken
}

/** Where Enter ended the letter, the host sends it as a prompt all the same. Answers with why it is not to be. */
export const whyUnsent = (text: string): string | undefined => (text === taking ? WORDS[language()].paneKey : undefined)
