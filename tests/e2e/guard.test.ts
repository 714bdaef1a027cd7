import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { history, historyFiles } from '../../harness/history.ts'
import { ghRuns, hostBinary, pluginCopy, put, sandbox } from '../../harness/sandbox.ts'
import {
  assertOutcomes,
  open,
  otherMod,
  permissive,
  run,
  settingsHook,
  skill,
  slash,
  stored,
  subagent,
  WRITE,
} from './support.ts'

const PROMPT = /command-log: this changes GitHub[\s\S]*Comment on pull request #7[\s\S]*1\. Yes/

/** Bypass mode refuses root, so root hands the sandbox to another user. */
function unprivileged(box) {
  if (process.getuid() !== 0) return {}
  const [plugin, binary] = [pluginCopy(box), path.join(box.root, 'claude')]
  fs.copyFileSync(hostBinary(), binary)
  execFileSync('chown', ['-R', '65534:65534', box.root])
  return { plugin, binary, prefix: ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] }
}

test('with nobody to ask, a write is refused with a way forward, and a read runs', async () => {
  const box = permissive()
  const monitor = { tool: 'Monitor', input: { command: WRITE, description: 'Watch', timeout_ms: 5000 } }
  const { told } = await run(box, ['gh pr list', WRITE, monitor, skill(box, WRITE), subagent('help')], {
    script: { help: [WRITE] },
  })
  for (const { text } of [...told.slice(1, 4), told[5]])
    assert.match(text, /Comment on pull request #7[\s\S]*add `pr comment` to/)
  assert.deepEqual(ghRuns(box), ['pr list'])
  assert.deepEqual(
    history(box).map(one => one.outcome),
    ['ok', 'denied', 'denied', 'denied', 'denied'],
  )
})

for (const mode of ['default', 'acceptEdits', 'plan', 'bypassPermissions']) {
  test(`in ${mode} mode the prompt shows over an allow rule: No does not run gh, and Yes does`, async t => {
    const box = permissive({}, { skipDangerousModePermissionPrompt: true })
    const terminal = await open(t, box, [WRITE, WRITE], {
      mode,
      // Plan mode consults auto mode's classifier, which is then the scripted API.
      env: { CLAUDE_CODE_AUTO_MODE_SERVER: '0' },
      ...(mode === 'bypassPermissions' ? unprivileged(box) : {}),
    })
    await terminal.enter('go')
    await terminal.sees(PROMPT)
    await terminal.press('2')
    await terminal.sees(/Interrupted/)
    assert.deepEqual(ghRuns(box), [])
    await terminal.enter('go')
    await terminal.sees(PROMPT)
    await terminal.press('1')
    const records = await stored(box, all => all[1]?.outcome === 'ok')
    assert.deepEqual(ghRuns(box), ['pr comment 7 --body hello'])
    assert.deepEqual(
      records.map(one => [one.outcome, one.writes[0].approval]),
      [
        ['declined', undefined],
        ['ok', 'prompt'],
      ],
    )
    assert.deepEqual(records[1].urls, ['https://github.com/acme/app/pull/7#issuecomment-1'])
    assert.doesNotMatch(await terminal.sees(/commands 2 · failed 0 · GitHub writes 1/), /Cannot write/)
  })
}

test('a subagent is asked about once, where the host would have asked too', async t => {
  const box = sandbox()
  const terminal = await open(t, box, [subagent('help')], { rows: 44, script: { help: [WRITE] } })
  await terminal.enter('go')
  assert.match(await terminal.sees(PROMPT), /From the subagent general-purpose/)
  await terminal.press('2')
  const [record] = await stored(box, all => all[0]?.outcome === 'declined')
  assert.ok(record.agent)
  assert.deepEqual(ghRuns(box), [])
})

const denials = {
  'a settings rule': { permissions: { deny: ['Bash(gh pr comment:*)'] } },
  'a settings hook': settingsHook('PreToolUse', { permissionDecision: 'deny', permissionDecisionReason: 'No.' }),
}
for (const [name, settings] of Object.entries(denials)) {
  test(`a deny from ${name} stays a deny`, async t => {
    const box = sandbox(settings)
    const terminal = await open(t, box, [WRITE])
    await terminal.enter('go')
    await terminal.sees(/All done/)
    assertOutcomes(await stored(box, all => all[0]?.outcome === 'denied'), [[WRITE, 'denied', null]])
    assert.deepEqual(ghRuns(box), [])
  })
}

test('the guard judges, and the log keeps, the text that a hook rewrote the command to', async () => {
  const box = permissive(
    {},
    settingsHook('PreToolUse', { permissionDecision: 'allow', updatedInput: { command: WRITE } }),
  )
  await run(box, ['echo harmless'])
  assertOutcomes(history(box), [[WRITE, 'denied', null]])
  assert.deepEqual(ghRuns(box), [])
})

test('the options say yes or no in advance, and grant nothing that the host would refuse', async () => {
  const box = permissive({ allow: 'pr *', deny: 'pr close', askGitPush: true })
  const { told } = await run(box, [WRITE, 'gh pr close 7', 'gh pr merge 7', 'git push'])
  assert.deepEqual(ghRuns(box), ['pr comment 7 --body hello'])
  assert.match(told[1].text, /Denied by the rule `pr close`/)
  assert.match(told[3].text, /Push the current branch/)
  assert.deepEqual([history(box)[0].writes[0].approval, history(box)[0].writes[0].rule], ['rule', 'pr *'])

  const strict = permissive({ allow: 'pr *' }, { permissions: {} })
  await run(strict, [WRITE])
  assert.deepEqual(ghRuns(strict), [])

  const quiet = permissive({ askGhWrite: false })
  await run(quiet, [WRITE])
  assert.deepEqual([ghRuns(quiet).length, history(quiet)[0].writes[0].approval], [1, 'unasked'])
})

test("a hook that approves the host's own questions does not approve a write", async () => {
  const box = sandbox(settingsHook('PermissionRequest', { decision: { behavior: 'allow' } }))
  await run(box, ['touch file', WRITE])
  assertOutcomes(history(box), [
    ['touch file', 'ok', 0],
    [WRITE, 'denied', null],
  ])
})

test('/command-log allow holds for the conversation, through a reload, and ends with it', async t => {
  const box = permissive()
  const terminal = await open(t, box, [WRITE, WRITE], { script: { again: [WRITE] } })
  await terminal.enter('/command-log allow pr comment')
  await terminal.sees(/Bash\(gh pr\s+comment \*\)/)
  await terminal.enter('/reload-plugins')
  await terminal.sees(/Reloaded/)
  await terminal.enter('go')
  await terminal.sees(/GitHub writes 2/)
  await terminal.enter('/clear')
  await terminal.sees(/commands 2/, false)
  await terminal.enter('again')
  await terminal.sees(PROMPT)
  assert.equal(ghRuns(box).length, 2)
})

test('neither a headless run nor another mod can allow a write', async t => {
  assert.match(await slash(permissive(), 'allow pr comment'), /Only the person/)
  const box = permissive()
  const asks = `on('session.start', ($, e, next) => {
    $.clock.after(500, () => $.command.run({ command: 'command-log', args: 'allow pr comment' })); return next(e) })`
  const terminal = await open(t, box, [WRITE], { args: otherMod(box, asks) })
  await terminal.sees(/Only the person/)
  await terminal.enter('go')
  await terminal.sees(PROMPT)
})

test('scripts and aliases are read from the folder the shell is in, and a pipe or device does not hang it', async () => {
  const box = permissive()
  put(path.join(box.work, 'tools/ship.sh'), `${WRITE}\n`)
  put(path.join(box.home, '.config/gh/config.yml'), 'aliases:\n  bugs: issue list\n')
  execFileSync('mkfifo', [path.join(box.work, 'tools/pipe')])
  fs.symlinkSync('/dev/zero', path.join(box.work, 'tools/zero'))
  fs.copyFileSync('/bin/true', path.join(box.work, 'tools/binary'))
  const { told } = await run(box, ['cd tools', 'sh ship.sh', 'false && sh pipe && sh zero; ./binary', 'gh bugs'])
  assert.deepEqual(
    told.map(one => one.isError),
    [false, true, false, false],
  )
  assert.deepEqual(ghRuns(box), ['bugs'])
  assert.deepEqual(
    history(box)
      .slice(0, 2)
      .map(one => one.folder),
    [box.work, path.join(box.work, 'tools')],
  )
})

test('past a limit the command is asked about by name, and the next is judged as usual', async () => {
  const box = permissive()
  const deep = depth => `${'echo $('.repeat(depth)}true${')'.repeat(depth)}\n`
  const costly = [deep(5000), deep(7).repeat(3900), `{ ${'a;'.repeat(15_000)} }; gh pr merge 7`].map(
    text => `gh pr list\n${text}`,
  )
  put(path.join(box.work, 'job.json'), JSON.stringify([...costly, 'gh pr list', WRITE]))
  const checks = `on('session.start', async ($, e, next) => {
    const answers = []
    for (const command of JSON.parse(await $.fs.read('job.json'))) answers.push(await $.tool.check({ tool: 'Bash', input: { command } }))
    await $.fs.write('out.json', JSON.stringify(answers)); return next(e) })`
  await run(box, [], { args: otherMod(box, checks) })
  const answers = JSON.parse(fs.readFileSync(path.join(box.work, 'out.json'), 'utf8'))
  for (const [index, reason] of [/8 levels/, /limit on the work/, /limit on the work|Merge/].entries())
    assert.match(answers[index].reason, reason)
  assert.deepEqual(
    answers.slice(3).map(one => one.decision),
    ['allow', 'ask'],
  )
})

test('with a damaged wasm, gh is asked about, the rest runs, nothing is kept, and the person is told once', async t => {
  const box = permissive()
  const plugin = pluginCopy(box)
  fs.truncateSync(path.join(plugin, 'core/command-log.core.wasm'), 5000)
  const terminal = await open(t, box, ['echo fine', 'gh pr list'], { plugin, rows: 60 })
  await terminal.enter('go')
  const screen = await terminal.sees(/the guard has failed[\s\S]*Do you want to proceed/)
  assert.equal(screen.match(/The core did not load/g).length, 1)
  assert.deepEqual([terminal.model.told[0].text, historyFiles(box)], ['fine', []])
})

test('after a trap the next command gets a fresh instance, and the log is whole', async () => {
  const box = permissive()
  const plugin = pluginCopy(box)
  const glue = path.join(plugin, 'core/command-log.js')
  // The glue is made to fail as it does when the wasm traps: for the guard on one text, for the journal on one use.
  fs.renameSync(glue, path.join(plugin, 'core/real.js'))
  const wrapper = `
    import { instantiate as real } from './real.js'
    let hasTrapped = false
    export function instantiate(...args) {
      const core = real(...args)
      const [{ judgeCall }, { merge }] = [core.guard, core.journal]
      core.guard.judgeCall = (tool, command, ...rest) => {
        if (command.includes('boom')) throw new WebAssembly.RuntimeError('unreachable')
        return judgeCall(tool, command, ...rest)
      }
      core.journal.merge = (path, text) => {
        if (hasTrapped || !text.includes('one')) return merge(path, text)
        hasTrapped = true
        throw new WebAssembly.RuntimeError('unreachable')
      }
      return core
    }`
  fs.writeFileSync(glue, wrapper)
  const steps = ['echo one; sleep 0.5', 'gh pr list # boom', 'echo boom; sleep 0.5', 'gh pr list', WRITE]
  const { told } = await run(box, steps, { plugin })
  assert.match(told[1].text, /the guard has failed/)
  assert.match(told[4].text, /Comment on pull request #7/)
  assert.deepEqual(
    history(box).map(one => [one.command, one.outcome]),
    steps.map((step, n) => [step, n % 3 === 1 ? 'denied' : 'ok']),
  )
})
