// The mod in Korean, and the pane's keys with Hangul input on.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { history } from '../../harness/history.ts'
import { ghRuns, pluginCopy, put } from '../../harness/sandbox.ts'
import { BINARY, DIALOG, HOST_DIALOG, open, permissive, run, slash, stored } from './support.ts'

const HANGUL = /[가-힣]/
const COMMENT = 'gh issue comment 3 -R sam/kiln -b thanks'
const korean = (options = {}, settings = {}) => permissive(options, { language: 'korean', ...settings })
const assertEnglish = texts => assert.doesNotMatch(JSON.stringify(texts), HANGUL)

test('the dialog, the status line and the pane are Korean, and the history and the model get English', async t => {
  const box = korean()
  const terminal = await open(t, box, ['ls nowhere', COMMENT, 'gh repo delete sam/kiln --yes'], { rows: 24 })
  await terminal.enter('go')
  const first = await terminal.sees(DIALOG)
  assert.match(first, /GitHub 내용이 변경됩니다\n.*sam\/kiln에서 이슈 #3에 댓글 작성: "thanks"/)
  assert.match(first, /1\. 예\n +2\. 예, 이 대화에서 sam\/kiln의 issue comment 허용\n.*항상 허용\n +4\. 아니요/)
  await terminal.press('2')
  assert.match(await terminal.sees(/이 작업은 되돌릴 수 없습니다[\s\S]*esc to cancel/), /Ask · 주의[\s\S]*❯ 1\. 아니요/)
  await terminal.press('Enter')
  await terminal.sees(/명령 3 · 실패 1 · GitHub 쓰기 1/)
  const records = await stored(box, all => all[2]?.outcome === 'declined')
  assert.equal(records[1].writes[0].summary, 'Comment on issue #3 in sam/kiln: "thanks"')
  await terminal.enter('/command-log rules')
  await terminal.sees(/허용 issue comment in sam\/kiln · 확인 창에서 선택/)
  await terminal.enter('/command-log')
  await terminal.sees(/a: \[전체\] +f: 실패[\s\S]*ls nowhere +종료 코드 2/)
  await terminal.press('g')
  await terminal.sees(/#3 . 이슈 #3에 댓글 작성/)
  await terminal.press('q')
  await terminal.enter('more')
  await terminal.sees(/more[\s\S]*All done/)
  assertEnglish([records, terminal.model.requests.map(body => JSON.parse(body).messages)])
  assert.equal(ghRuns(box).length, 1)
})

test('the setting is free text', async () => {
  for (const language of ['Korean ', '한국어', 'ko', 'ko-KR', 'konkani', 'japanese']) {
    const answer = await slash(permissive({}, { language }), `check ${COMMENT}`)
    assert.equal(HANGUL.test(answer), !['konkani', 'japanese'].includes(language), `${language}: ${answer}`)
  }
})

test('a change of the settings file, or in /config, is followed at once', async t => {
  const box = permissive()
  const file = path.join(box.config, 'settings.json')
  const terminal = await open(t, box, ['ls'], { script: { again: [COMMENT] } })
  await terminal.enter('go')
  await terminal.sees(/commands 1 · failed 0/)
  put(file, JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), language: '한국어' }))
  await terminal.sees(/명령 1 · 실패 0/)
  await terminal.type('/command-l')
  await terminal.sees(/실행된 셸 명령과/)
  await terminal.press('C-u')
  await terminal.enter('again')
  await terminal.sees(/이슈 #3에 댓글 작성[\s\S]*esc to cancel/)
  await terminal.press('1')
  await terminal.sees(/명령 2 · 실패 0 · GitHub 쓰기 1/)
  await terminal.enter('/config language=english')
  await terminal.sees(/commands 2 · failed 0/)
})

test('a refusal reaches the model in English, whoever makes it', async t => {
  const hook = { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: `${BINARY} hook` }] }] } }
  const env = { LANG: 'ko_KR.UTF-8' }
  const steps = [COMMENT, 'gh pr merge 1 -R sam/kiln']
  for (const [settings, launch] of [
    [{}, {}],
    [hook, { env }],
    [hook, { env, plugin: '' }],
  ]) {
    const box = korean({ deny: 'pr merge' }, settings)
    const { told } = await run(box, steps, launch)
    assert.match(told[0].text, /Comment on issue #3/)
    assertEnglish([told, history(box)])
  }
  const unasked = await open(t, korean({ deny: 'pr merge' }), steps, { mode: 'dontAsk' })
  await unasked.enter('go')
  await unasked.sees(/All done/)
  assert.equal(unasked.model.told.length, 2)
  assertEnglish(unasked.model.told)
  const asked = await open(t, korean({}, hook), [COMMENT], { env, plugin: '' })
  await asked.enter('go')
  assert.match(await asked.sees(HOST_DIALOG), /이슈 #3에 댓글 작성/)
  await asked.press('Escape')
  await asked.enter('more')
  await asked.sees(/All done/)
  assert.equal(asked.model.told.length, 1)
  assertEnglish(asked.model.told)
})

test('with no core, the person is told in Korean and the model in English', async t => {
  const box = korean()
  const plugin = pluginCopy(box)
  put(path.join(plugin, 'core/command-log.core.wasm'), 'not wasm')
  const { told } = await run(box, ['ls', COMMENT], { plugin })
  assert.match(told[1].text, /the guard has failed/)
  assertEnglish(told)
  const terminal = await open(t, box, [COMMENT], { plugin })
  await terminal.sees(/코어를 불러오지 못했습니다/)
  await terminal.enter('go')
  assert.match(await terminal.sees(HOST_DIALOG), /판단 불가/)
})

test('with Hangul input on, the letter keys work in English too, and the search field takes Hangul', async t => {
  const box = permissive()
  const terminal = await open(t, box, ['ls nowhere', 'echo ㄹ한글'], { rows: 24 })
  await terminal.enter('go')
  await terminal.sees(/commands 2 · failed 1/)
  await terminal.enter('/command-log')
  await terminal.sees(/a: \[all\]/)
  for (const [jamo, shown] of [
    ['ㄹ', /f: \[failed\]/],
    ['ㅎ', /g: \[GitHub\]/],
    ['ㄴ', /s: \[stats\]/],
    ['ㄷ', /e: \[sessions\]/],
    ['ㅁ', /a: \[all\]/],
    ['ㅈ', /w: project/],
  ]) {
    await terminal.type(jamo)
    await terminal.sees(shown)
  }
  await terminal.press('/')
  await terminal.type('ㄹ')
  await terminal.type('한')
  await terminal.sees(/a: \[all\].* 1\/1[\s\S]*Search.*ㄹ한/)
  await terminal.press('Enter', 'Enter')
  await terminal.sees(/b: back/)
  await terminal.type('ㅇ')
  await terminal.sees(/Delete this record/)
  await terminal.type('ㅜ')
  await terminal.sees(/b: back/)
  await terminal.type('ㄱ')
  await terminal.sees(/❯.Run again: echo ㄹ한글/)
})

test('a letter that comes with the key that ended it goes to the pane, but not once the prompt has the keys', async t => {
  const terminal = await open(t, permissive(), [], { rows: 24 })
  await terminal.enter('/command-log')
  await terminal.sees(/a: \[all\][\s\S]*Enter detail/)
  for (const [keys, shown] of [
    ['ㄹ\x1b[B', /f: \[failed\][\s\S]*Enter detail/],
    ['ㅎ ', /g: \[GitHub\][\s\S]*Enter detail/],
    ['ㅁ\r', /a key of the pane[\s\S]*a: \[all\][\s\S]*Enter detail/],
  ]) {
    await terminal.type(keys)
    assert.match(await terminal.sees(shown), /^❯\s*$/m)
  }
  assert.deepEqual(terminal.model.requests, [])
  await terminal.press('Escape')
  await terminal.sees(/ctrl\+x tab/)
  await terminal.type('ㄹ')
  await terminal.sees(/a: \[all\][\s\S]*❯.ㄹ/)
})
