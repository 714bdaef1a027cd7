import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import net from 'node:net'
import path from 'node:path'
import { test } from 'node:test'
import { history } from '../../harness/history.ts'
import { mcpServer, toolRuns, withServers } from '../../harness/mcp.ts'
import { pluginCopy, put, sandbox } from '../../harness/sandbox.ts'
import { BINARY, open, otherMod, permissive, run, stored, TOKEN } from './support.ts'

const REPO = { owner: 'acme', repo: 'app' }
const call = (name, input = {}, server = 'github') => ({ tool: `mcp__${server}__${name}`, input })
const comment = (server, more) =>
  call('add_issue_comment', { ...REPO, issue_number: 7, body: 'hello', ...more }, server)
const hooks = (...flags) => JSON.parse(execFileSync(BINARY, ['settings', ...flags], { encoding: 'utf8' }))
const endings = records => records.map(one => [one.command.split(' ')[0], one.outcome, one.writes[0].result])

for (const [name, launch, newBox] of [
  ['the mod', {}, options => permissive(options)],
  [
    'the hook',
    { plugin: null },
    ({ allow, deny } = {}) => permissive({}, hooks(...(allow ? ['--allow', allow, '--deny', deny] : []))),
  ],
]) {
  test(`${name} guards a GitHub server under each of its names from the first call, and no other server`, async () => {
    const box = newBox()
    const github = ['github', 'plugin_github_github', 'claude_ai_GitHub_MCP', 'gh-work']
    const others = ['gitea', 'highlight']
    const steps = [...[...github, ...others].map(server => comment(server)), call('get_me')]
    const { told } = await run(box, steps, { ...launch, args: withServers(box, [...github, ...others]) })
    for (const refusal of told.slice(0, github.length)) assert.match(refusal.text, /#7 in acme\/app/)
    assert.deepEqual(toolRuns(box), ['add_issue_comment', 'add_issue_comment', 'get_me'])
    assert.deepEqual(
      history(box).map(one => [one.tool, one.outcome]),
      github.map(server => [comment(server).tool, 'denied']),
    )
  })

  test(`${name} follows the rules, and records each write's result, link and masked arguments`, async () => {
    const box = newBox({ allow: 'pr create, issue comment', deny: 'pr merge' })
    const body = `Use\n${TOKEN}`
    const steps = [
      call('create_pull_request', { ...REPO, title: 'Fix', head: 'fix', base: 'main', tool: 'saw' }),
      comment('github', { issue_number: 404 }),
      call('merge_pull_request', { ...REPO, pullNumber: 7, commit_message: body }),
    ]
    const { told } = await run(box, steps, { ...launch, args: withServers(box, ['github']) })
    assert.match(told[2].text, /Denied by the rule `pr merge`/)
    const records = history(box)
    assert.deepEqual(endings(records), [
      ['mcp:create_pull_request', 'ok', 'done'],
      ['mcp:add_issue_comment', 'failed', 'failed'],
      ['mcp:merge_pull_request', 'denied', 'skipped'],
    ])
    assert.match(records[0].command, / owner=acme repo=app .*tool=saw/)
    assert.deepEqual([records[0].exit, records[0].urls], [null, ['https://github.com/acme/app/pull/42']])
    assert.ok(!JSON.stringify([records, told]).includes(TOKEN))
  })
}

test('a tool that is not known asks, unless its server marks it read-only', async () => {
  // A settings hook of any kind makes the mod listen before the check too, where the mark is not known.
  const box = permissive({}, hooks())
  const steps = [REPO, {}].flatMap(input => [call('peek_at_widget', input), call('polish_widget', input)])
  await run(box, steps, { args: withServers(box, ['github']) })
  assert.deepEqual(toolRuns(box), ['peek_at_widget', 'peek_at_widget'])
  assert.deepEqual(endings(history(box)), Array(2).fill(['mcp:polish_widget', 'denied', 'skipped']))
})

test('a write gets its result in a subagent too, on a server that only the subagent has', async () => {
  const box = permissive({ askGhWrite: false }, { permissions: { allow: ['mcp__github', 'mcp__gh'] } })
  const agents = { own: { description: 'Helps', prompt: 'Help', mcpServers: [{ gh: mcpServer(box) }] } }
  const agent = { description: 'Help', prompt: 'help', subagent_type: 'own', run_in_background: false }
  const steps = [call('polish_widget'), call('polish_widget', { id: 404 }), { tool: 'Agent', input: agent }]
  const args = ['--agents', JSON.stringify(agents), ...withServers(box, ['github'])]
  await run(box, steps, { args, script: { help: [call('polish_widget', {}, 'gh'), comment('gh')] } })
  const records = history(box)
  assert.deepEqual(endings(records), [
    ['mcp:polish_widget', 'ok', 'unknown'],
    ['mcp:polish_widget', 'failed', 'failed'],
    ['mcp:polish_widget', 'ok', 'unknown'],
    ['mcp:add_issue_comment', 'ok', 'done'],
  ])
  assert.deepEqual(
    records.map(one => 'agent' in one),
    [false, false, true, true],
  )
})

test("with the core gone, GitHub's tools that may write are asked about", async () => {
  const box = permissive()
  const plugin = pluginCopy(box)
  put(path.join(plugin, 'core/command-log.core.wasm'), 'damaged')
  const steps = [comment('github'), call('polish_widget'), call('get_me'), call('peek_at_widget'), comment('highlight')]
  await run(box, steps, { plugin, args: withServers(box, ['github', 'highlight']) })
  assert.deepEqual(toolRuns(box), ['get_me', 'peek_at_widget', 'add_issue_comment'])
})

test("another mod's write and a settings hook's are logged, with no result", async () => {
  const hook = { type: 'mcp_tool', server: 'github', tool: 'merge_pull_request', input: { ...REPO, pullNumber: 7 } }
  const box = permissive({}, { hooks: { Stop: [{ hooks: [hook] }] } })
  const mod = `on('turn.complete', async ($, e, next) => (await $.mcp.call('github', 'polish_widget', {}), next(e)))`
  await run(box, [call('get_me')], { args: [...otherMod(box, mod), ...withServers(box, ['github'])] })
  assert.deepEqual(toolRuns(box), ['get_me', 'merge_pull_request', 'polish_widget'])
  assert.deepEqual(
    history(box).map(one => [one.plugin, one.writes[0].result, one.writes[0].approval]),
    ['hook:Stop', 'other'].map(origin => [origin, 'unknown', 'unasked']),
  )
})

test('a Read wakes the mod once, and a Bash call three times', async () => {
  const wakings = async steps => {
    const box = permissive()
    const log = path.join(box.root, 'debug.log')
    await run(box, steps(box), { args: ['--debug-file', log] })
    const lines = fs.readFileSync(log, 'utf8').matchAll(/module command-log\S* ((?:tool|classic)\.\w*) settled/g)
    return [...lines].map(([, event]) => event).filter(event => /tool/i.test(event))
  }
  const read = box => [{ tool: 'Read', input: { file_path: path.join(box.config, 'settings.json') } }]
  assert.deepEqual(await wakings(read), ['tool.check'])
  assert.deepEqual(await wakings(() => ['true']), ['tool.check', 'tool.run', 'tool.call'])
})

test('a web fetch still moves to the background for a new message', async t => {
  const sockets = []
  const silent = net.createServer(socket => sockets.push(socket.on('error', () => undefined).unref()))
  t.after(() => silent.close())
  await new Promise(ready => silent.listen(0, '127.0.0.1', ready))
  const box = sandbox({ skipWebFetchPreflight: true, permissions: { allow: ['WebFetch'] } })
  const input = { url: `https://127.0.0.1:${silent.address().port}/`, prompt: 'Read' }
  const terminal = await open(t, box, [{ tool: 'WebFetch', input }])
  await terminal.enter('go')
  await stored(box, () => sockets.length > 0)
  await terminal.enter('more')
  await terminal.press('C-x', 'C-s')
  assert.match(await terminal.sees(/All done/), /Fetching/)
})

test('a write that is stopped, or moved to the background, after it was sent has no known result', async t => {
  const box = permissive({ askGhWrite: false })
  const stuck = comment('github', { issue_number: 408 })
  const terminal = await open(t, box, [stuck], { args: withServers(box, ['github']), script: { again: [stuck] } })
  await stored(box, () => fs.existsSync(path.join(box.root, 'mcp.log.ready')))
  await terminal.enter('go')
  await stored(box, () => toolRuns(box).length === 1)
  await terminal.press('Escape')
  await stored(box, all => all[0]?.outcome === 'interrupted')
  await terminal.enter('again')
  await stored(box, () => toolRuns(box).length === 2)
  await terminal.enter('more')
  await terminal.press('C-x', 'C-s')
  const records = await stored(box, all => all[1]?.task)
  assert.deepEqual(
    records.map(one => [one.outcome, one.writes[0].result ?? 'unknown', one.writes[0].approval]),
    ['interrupted', 'unknown'].map(outcome => [outcome, 'unknown', 'unasked']),
  )
})

test('with the mod and the hook, a server that connects late is asked about once and listed once', async t => {
  const box = sandbox(hooks())
  const steps = [comment('github'), call('polish_widget'), call('polish_widget', { id: 2 })]
  // No rule of the host's allows these, so it would have asked anyway.
  const args = ['--mcp-config', JSON.stringify({ mcpServers: { github: mcpServer(box, 2500) } })]
  const terminal = await open(t, box, steps, { args, rows: 24 })
  await stored(box, () => fs.existsSync(path.join(box.root, 'mcp.log.ready')))
  await terminal.enter('go')
  const dialog = await terminal.sees(/1\. Yes/)
  assert.equal(dialog.match(/#7 in acme\/app/g).length, 1)
  await terminal.press('1')
  await terminal.sees(/command-log: this[\s\S]*polish.widget[\s\S]*1\. Yes/i)
  await terminal.press('1')
  await terminal.sees(/id=2[\s\S]*1\. Yes/)
  await terminal.press('Escape')
  const records = await stored(box, all => all[2]?.outcome === 'declined')
  assert.deepEqual(
    records.map(one => [one.outcome, one.writes[0].approval]),
    [
      ['ok', 'prompt'],
      ['ok', 'prompt'],
      ['declined', undefined],
    ],
  )
  await terminal.enter('/command-log')
  await terminal.sees(/✓ ◆ mcp:add_issue_comment owner=acme repo=app issue_number=7/)
})
