// The mod's own dialog: its choices, what it remembers, and the text above it.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { mcpServer, toolRuns } from '../../harness/mcp.ts'
import { ghRuns, put, sandbox } from '../../harness/sandbox.ts'
import { DIALOG, HOST_DIALOG, open, otherMod, permissive, stored, subagent, TOKEN } from './support.ts'

const comment = (n, repository = 'sam/kiln') => `gh issue comment ${n} -R ${repository} -b thanks`
const triage = n => `${comment(n)} && gh issue close ${n} -R sam/kiln`
const settingsOf = box => JSON.parse(fs.readFileSync(path.join(box.config, 'settings.json'), 'utf8'))
const approvals = records => records.map(one => [one.writes[0].approval, one.writes[0].rule_lasts])

test('triaging 20 issues takes one keypress, the host asks nothing, and another repository is asked about', async t => {
  const box = sandbox()
  const steps = [...Array.from({ length: 20 }, (_, n) => triage(n + 1)), comment(1, 'bigorg/kiln')]
  const terminal = await open(t, box, steps, { rows: 24 })
  await terminal.enter('go')
  const screen = await terminal.sees(DIALOG)
  assert.match(screen, /\$ gh issue comment 1 -R sam\/kiln -b thanks && gh issue close 1/)
  assert.match(screen, /for this session: Bash\(gh issue comment[\s│]+\*\), Bash\(gh issue close \*\)/)
  assert.match(screen, /❯ 1\. Yes\n +2\. Yes, and allow issue comment and issue close in sam\/kiln for this\s+conv/)
  await terminal.press('2')
  await terminal.sees(/allow issue comment in bigorg\/kiln/)
  assert.equal(ghRuns(box).length, 40)
  await terminal.press('Escape')
  const records = await stored(box, all => all[20]?.outcome === 'declined')
  assert.deepEqual(approvals(records.slice(0, 2)), [
    ['prompt', 'conversation'],
    ['rule', 'conversation'],
  ])
  assert.equal(records[20].writes[0].refusal, 'person')
  assert.deepEqual([settingsOf(box).permissions, fs.existsSync(path.join(box.work, '.claude'))], [undefined, false])
  await terminal.enter('/command-log rules')
  await terminal.sees(/allow issue close in sam\/kiln · chosen in a dialog[\s\S]*Let through 19 writes/)
})

test('"always" goes into the allow option, holds in the next session, and can be revoked', async t => {
  const box = permissive({ allow: 'pr comment' })
  const first = await open(t, box, [comment(1), comment(2)])
  await first.enter('go')
  await first.sees(DIALOG)
  await first.press('3')
  const records = await stored(box, all => all[1]?.outcome === 'ok')
  assert.deepEqual(approvals(records), [
    ['prompt', 'always'],
    ['rule', 'always'],
  ])
  const option = () => Object.values(settingsOf(box).pluginConfigs).map(one => one.options.allow)
  assert.ok(option().includes('pr comment, issue comment in sam/kiln'), option().join())
  const second = await open(t, box, [comment(3)], { script: { again: [comment(4)] } })
  await second.enter('go')
  await second.sees(/All done/)
  await second.enter('/command-log revoke issue comment')
  await second.sees(/Removed from the allow option: issue comment in sam\/kiln/)
  await second.enter('again')
  await second.sees(DIALOG)
  assert.deepEqual([ghRuns(box).length, option().at(-1)], [3, 'pr comment'])
})

test('No stops the turn, and typed text goes to the model as the reason', async t => {
  const box = sandbox()
  const terminal = await open(t, box, [comment(1), comment(2), 'echo after'])
  await terminal.enter('go')
  await terminal.sees(DIALOG)
  await terminal.press('5')
  await terminal.enter('use the other issue')
  await terminal.sees(/issue #2/)
  assert.match(terminal.model.told[0].text, /They said: use the other issue/)
  await terminal.press('4')
  await terminal.sees(/Interrupted/)
  const records = await stored(box, all => all[1]?.outcome === 'declined')
  assert.deepEqual([records.map(one => one.outcome), ghRuns(box)], [['declined', 'declined'], []])
})

for (const [name, command] of [
  ['what cannot be undone', 'gh pr merge 1 -R sam/kiln'],
  ['a secret', `gh issue comment 1 -R sam/kiln -b ${TOKEN}`],
]) {
  test(`Enter does not approve ${name}, and nothing is offered to remember`, async t => {
    const box = permissive()
    const terminal = await open(t, box, [command])
    await terminal.enter('go')
    assert.match(
      await terminal.sees(DIALOG),
      /This (cannot be undone|may publish a secret)[\s\S]*❯ 1\. No\n +2\. Yes\n +3\. Type/,
    )
    await terminal.press('Enter')
    await stored(box, all => all[0]?.outcome === 'declined')
    assert.deepEqual(ghRuns(box), [])
  })
}

for (const isFullscreen of [false, true]) {
  test(`all of a long text can be read at 80 by 24${isFullscreen ? ' in fullscreen' : ''}, and the model is not sent it`, async t => {
    const box = permissive()
    const lines = Array.from({ length: 35 }, (_, n) => `Line ${n + 1}. <!-- unseen --> [here](https://a.example)`)
    put(path.join(box.work, 'body.md'), [`${'wide '.repeat(30)}end`, ...lines].join('\r\n'))
    const terminal = await open(t, box, ['gh pr create -R sam/kiln -t "A title" -F body.md'], {
      rows: 24,
      isFullscreen,
    })
    await terminal.enter('go')
    let seen = await terminal.sees(/Line 35\.[\s\S]*esc to cancel/)
    for (let pages = 0; isFullscreen && pages < 30 && !seen.includes('Text to be posted'); pages++) {
      await terminal.press('PageUp')
      await sleep(300)
      seen += terminal.screen()
    }
    seen += isFullscreen ? '' : terminal.scrollback()
    for (const text of ['Text to be posted', '│ A title', '│ end', ...lines])
      assert.ok(seen.includes(text), `${text}\n${seen}`)
    while (!DIALOG.test(terminal.screen())) await terminal.press('PageDown')
    await terminal.press('1')
    await stored(box, all => all[0]?.outcome === 'ok')
    await terminal.sees(/GitHub writes 1/)
    assert.equal(terminal.model.requests.length > 1 && !terminal.model.requests.join().includes('Line 35'), true)
  })
}

test('a question about many writes keeps its start at 80 by 24, and the rest are listed above it', async t => {
  const kinds = ['issue close', 'issue reopen', 'issue lock', 'pr close', 'pr reopen', 'pr ready']
  const command = [...kinds, ...kinds].map((kind, n) => `gh ${kind} ${n + 1} -R sam/kiln`).join(' && ')
  const terminal = await open(t, sandbox(), [command], { rows: 24 })
  await terminal.enter('go')
  assert.match(await terminal.sees(DIALOG), /this changes GitHub[\s\S]*more\. Every write is listed above/)
  assert.match(terminal.scrollback(), /Every write of the command[\s\S]*#12[\s\S]*Bash\(gh pr ready/)
})

test("an MCP tool's write is remembered too, and the host asks nothing more", async t => {
  const box = sandbox()
  const input = n => ({ owner: 'sam', repo: 'kiln', issue_number: n, body: 'One\nTwo' })
  const steps = [1, 2, 3].map(n => ({ tool: 'mcp__github__add_issue_comment', input: input(n) }))
  const args = ['--mcp-config', JSON.stringify({ mcpServers: { github: mcpServer(box) } })]
  const terminal = await open(t, box, steps, { args })
  await terminal.enter('go')
  assert.match(await terminal.sees(DIALOG), /│ One +│\n│ Two +│/)
  await terminal.press('2')
  const records = await stored(box, all => all[2]?.outcome === 'ok')
  assert.deepEqual([toolRuns(box).length, approvals(records)[0]], [3, ['prompt', 'conversation']])
})

test('one choice answers the calls of one reply, and those of subagents that are waiting', async t => {
  const box = sandbox()
  const helper = prompt => ({ tool: 'Agent', input: { ...subagent(prompt).input, run_in_background: true } })
  const script = { one: [[comment(1), comment(2)]], two: [comment(3)], three: [comment(4)] }
  const terminal = await open(t, box, [['one', 'two', 'three'].map(helper)], { script })
  await terminal.enter('go')
  await terminal.sees(/From the subagent general-purpose/)
  await stored(box, all => all.length >= 3)
  await terminal.press('2')
  const records = await stored(box, all => all.filter(one => one.outcome === 'ok').length === 4)
  assert.deepEqual(records.map(one => one.writes[0].approval).sort(), ['prompt', 'rule', 'rule', 'rule'])
  assert.doesNotMatch(terminal.screen(), HOST_DIALOG)
})

test('a reload in the middle of the dialog loses neither the answer nor the rule', async t => {
  const box = sandbox()
  // A change of option reloads a mod at once, where a change of file waits for the turn to end.
  const reloads = `on('ui.render', { component: 'AskUserQuestion' }, ($, e, next) => {
    $.clock.after(300, () => $.config.set({ key: 'command-log.deny', value: 'curl' })); return next(e) })`
  const terminal = await open(t, box, [comment(1), comment(2)], { args: otherMod(box, reloads) })
  await terminal.enter('go')
  await terminal.sees(/The deny rule `curl`[\s\S]*esc to cancel/)
  await terminal.press('2')
  const records = await stored(box, all => all[1]?.outcome === 'ok' && all[0].outcome === 'ok')
  assert.deepEqual(approvals(records), [
    ['prompt', 'conversation'],
    ['rule', 'conversation'],
  ])
})

test('while a dialog is up, the pane advises no key', async t => {
  const terminal = await open(t, permissive(), [comment(1)], { columns: 160, isFullscreen: true })
  await terminal.enter('/command-log')
  await terminal.sees(/Esc to the prompt/)
  await terminal.press('Escape')
  await terminal.sees(/ctrl\+x tab/)
  await terminal.enter('go')
  await terminal.sees(DIALOG)
  await terminal.sees(/ctrl\+x tab/, false)
  await terminal.press('1')
  await terminal.sees(/ctrl\+x tab/)
})
