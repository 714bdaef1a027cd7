// The language that the person reads, from the host's `language` setting.
import type { EngineInterface } from 'claude-code'
import type { Language } from '../core/interfaces/command-log-core-guard.js'

/** The setting is free text: a name anywhere in it, or a code such as `ko-KR` at its start. */
const KOREAN = /\bkorean\b|한국어|한국말|한글|^\s*kor?(?:[-_.]|\s*$)/i

let known: Language = 'english'
let reading: Promise<Language> | undefined

/** The language as it was last read. */
export const language = (): Language => known

export function readLanguage($: EngineInterface): Promise<Language> {
  const learn = (setting: unknown): Language => {
    known = typeof setting === 'string' && KOREAN.test(setting.normalize()) ? 'korean' : 'english'
    return known
  }
  reading = $.settings.read({ key: 'language' }).then(learn, language)
  return reading
}

/** The language, once it has been read at all. */
export async function firstLanguage($: EngineInterface): Promise<Language> {
  await (reading ?? readLanguage($))
  return known
}
