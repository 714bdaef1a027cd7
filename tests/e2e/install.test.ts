import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { test } from 'node:test'
import { claude } from '../../harness/headless.ts'
import { history, historyFiles } from '../../harness/history.ts'
import { ghRuns, pluginCopy, put, ROOT, sandbox } from '../../harness/sandbox.ts'
import { until } from '../../harness/terminal.ts'
import { VERSION } from '../../scripts/version.ts'
import { open, permissive, run, slash, stored, WRITE } from './support.ts'

/** The commit of release 0.1.0. */
const FIRST_RELEASE = 'be71bac'

/** A folder that holds what a clone of this repository would hold of the plugin. */
function marketplace(box) {
  const folder = path.join(box.root, 'market')
  fs.cpSync(path.join(ROOT, '.claude-plugin'), path.join(folder, '.claude-plugin'), { recursive: true })
  fs.copyFileSync(path.join(ROOT, '.gitignore'), path.join(folder, '.gitignore'))
  fs.renameSync(pluginCopy(box), path.join(folder, 'plugin'))
  return folder
}

/** Makes a folder's content the next commit of the repository that `gitServer` serves. */
function publish(box, folder) {
  const env = { PATH: process.env.PATH, HOME: box.home, GIT_DIR: path.join(box.root, 'market.git') }
  const identity = ['-c', 'user.name=t', '-c', 'user.email=t@example.test']
  execFileSync('git', ['init', '-q', '--bare'], { env })
  for (const args of [
    ['add', '-A'],
    [...identity, 'commit', '-qm', 't'],
  ])
    execFileSync('git', ['--work-tree=.', ...args], { cwd: folder, env })
}

/** Serves a folder as a git repository on loopback, through `git http-backend`. */
async function gitServer(t, box, folder) {
  publish(box, folder)
  const server = http.createServer(async (request, response) => {
    const [PATH_INFO, QUERY_STRING = ''] = request.url.split('?')
    const cgi = {
      PATH_INFO,
      QUERY_STRING,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
    }
    const env = { PATH: process.env.PATH, GIT_PROJECT_ROOT: box.root, GIT_HTTP_EXPORT_ALL: '1', ...cgi }
    const input = Buffer.concat(await request.toArray())
    const output = execFileSync('git', ['http-backend'], { env, input, maxBuffer: 1 << 26 })
    const end = output.indexOf('\r\n\r\n')
    response.setHeader(
      'content-type',
      output
        .subarray(0, end)
        .toString()
        .match(/content-type: ([^\r]*)/i)[1],
    )
    response.end(output.subarray(end + 4))
  })
  await new Promise(ready => server.listen(0, '127.0.0.1', ready))
  t.after(() => server.close())
  return `http://127.0.0.1:${server.address().port}/market.git`
}

test('the plugin and its marketplace pass strict validation, and reach no program or connection', async () => {
  for (const folder of [ROOT, path.join(ROOT, 'plugin')]) {
    const { status, output } = await claude(permissive(), ['plugin', 'validate', '--strict', folder])
    assert.equal(status, 0, output)
    assert.doesNotMatch(output, /\$\.(process|http|model)\./)
  }
})

test('/plugin install from a git URL makes the guard live at once', async t => {
  const box = permissive()
  const url = await gitServer(t, box, marketplace(box))
  const terminal = await open(t, box, ['echo one', WRITE], { plugin: null, rows: 50 })
  await terminal.enter(`/plugin install command-log --marketplace ${url}`)
  await terminal.sees(/Add marketplace/)
  await terminal.press('y')
  await terminal.sees(/user scope/i)
  await terminal.press('Enter')
  await terminal.sees(/now active/)
  await terminal.enter('go')
  await terminal.sees(/command-log: this changes GitHub/)
  const [first] = await stored(box, all => all.length > 0)
  assert.deepEqual([ghRuns(box), first.command], [[], 'echo one'])
})

test('an install from a folder guards, and history outlives a reinstall', async () => {
  const box = permissive()
  const install = ['plugin', 'install', 'command-log', '--marketplace', marketplace(box)]
  assert.equal((await claude(box, install)).status, 0)
  await run(box, ['echo one', WRITE], { plugin: null })
  assert.deepEqual(ghRuns(box), [])
  assert.equal((await claude(box, ['plugin', 'uninstall', 'command-log'])).status, 0)
  assert.equal((await claude(box, install)).status, 0)
  assert.match(await slash(box, '', { plugin: null, args: ['--continue'] }), /commands 2 · failed 0/)
})

test('an update from the first release keeps the options in force and the history whole', async t => {
  const archive = spawnSync('git', ['archive', FIRST_RELEASE, '.claude-plugin', 'plugin'], {
    cwd: ROOT,
    maxBuffer: 1 << 26,
  })
  if (archive.status !== 0) return t.skip(`this checkout's git history lacks ${FIRST_RELEASE}`)
  const box = sandbox({ permissions: { allow: ['Bash'] } })
  const old = fs.mkdtempSync(path.join(box.root, 'old-'))
  execFileSync('tar', ['-x'], { cwd: old, input: archive.stdout })
  const options = ['allow=pr comment', 'deny=pr merge', 'askGitPush=true', 'retentionDays=30']
  const install = ['plugin', 'install', 'command-log', '--marketplace', await gitServer(t, box, old)]
  const installed = await claude(box, [...install, ...options.flatMap(option => ['--config', option])])
  assert.equal(installed.status, 0, installed.output)

  const launch = { plugin: null }
  const steps = ['exit 3', WRITE, 'gh pr merge 7', 'gh pr close 7', 'git push']
  const endings = records => records.map(one => [one.outcome, one.writes?.[0].verdict])
  const expected = [
    ['failed', undefined],
    ['ok', 'pass'],
    ['denied', 'deny'],
    ['denied', 'ask'],
    ['denied', 'ask'],
  ]
  const session = crypto.randomUUID()
  await run(box, steps, { ...launch, args: ['--session-id', session] })
  assert.deepEqual(endings(history(box)), expected)
  assert.match(await slash(box, 'doctor', launch), /command-log 0\.1\.0/)
  const files = historyFiles(box).map(file => [file, fs.readFileSync(file, 'utf8')])
  const ids = history(box).map(one => one.id)

  publish(box, marketplace(box))
  for (const args of [
    ['marketplace', 'update', 'command-log'],
    ['update', 'command-log@command-log'],
  ]) {
    const { status, output } = await claude(box, ['plugin', ...args])
    assert.equal(status, 0, output)
  }

  assert.ok((await slash(box, 'doctor', launch)).includes(`command-log ${VERSION}`))
  await run(box, steps, launch)
  assert.deepEqual(endings(history(box)), [...expected, ...expected])
  for (const [file, text] of files) assert.equal(fs.readFileSync(file, 'utf8'), text)
  await slash(box, 'export jsonl all.jsonl', { ...launch, args: ['--resume', session] })
  const exported = fs.readFileSync(path.join(box.work, 'all.jsonl'), 'utf8')
  assert.deepEqual(
    ids.filter(id => !exported.includes(id)),
    [],
  )

  // Only `retentionDays` would delete a day that is this old.
  const expired = path.join(box.config, 'command-log/2020-01-01/one_sample_1.jsonl')
  put(expired, files[0][1])
  await open(t, box, [], launch)
  await until(
    () => (fs.existsSync(expired) ? undefined : true),
    () => 'the old day is still there',
  )
})
