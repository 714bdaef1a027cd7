// The only words that are not in the core's catalogue: those that are needed without it.
import type { Language } from '../core/interfaces/command-log-core-guard.js'

const english = {
  description: 'Show the shell commands that have run, and what they changed on GitHub',
  reason: 'command-log: this may change GitHub\n  Cannot tell: it names gh or GitHub, and the guard has failed.',
  paneKey: 'That was a key of the pane, so it was not sent.',
  coreFailed: 'the core failed',
  failed: 'The core failed. Run /reload-plugins, and report it if it fails again.',
  notLoaded: (cause: string): string =>
    `The core did not load (${cause}). Commands that name gh, pushes that force or delete, and GitHub's tools that may write are asked about, the others run, and nothing is logged. Update Claude Code to 2.1.352 or later, or else reinstall the plugin.`,
  trapped: (cause: string): string =>
    `The core failed (${cause}). It starts afresh for the next command, and any command it fails on is asked about if it names gh. Please report this.`,
}

const korean: typeof english = {
  description: '실행된 셸 명령과 GitHub에서 바뀐 내용 보기',
  reason:
    'command-log: GitHub 내용이 변경될 수 있습니다\n  판단 불가: gh 또는 GitHub 이름이 들어 있는데 가드에 오류가 났습니다.',
  paneKey: '패널 단축키로 처리하고 모델에는 보내지 않았습니다.',
  coreFailed: '코어 오류',
  failed: '코어에 오류가 났습니다. /reload-plugins 명령을 실행하고, 또 실패하면 제보해 주세요.',
  notLoaded: cause =>
    `코어를 불러오지 못했습니다(${cause}). gh가 들어간 명령, 강제·삭제 푸시, 쓰기가 가능한 GitHub 도구는 확인을 받고 나머지는 그대로 실행하며, 기록은 남기지 않습니다. Claude Code를 2.1.352 이상으로 업데이트하거나 플러그인을 다시 설치하세요.`,
  trapped: cause =>
    `코어에 오류가 났습니다(${cause}). 다음 명령부터 코어를 새로 시작하며, 오류가 난 명령에 gh가 들어 있으면 확인을 받습니다. 이 문제를 제보해 주세요.`,
}

export const WORDS: Record<Language, typeof english> = { english, korean }
