import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { test } from 'node:test'
import { claude } from '../../harness/headless.ts'
import { ghRuns, pluginCopy, ROOT } from '../../harness/sandbox.ts'
import { open, permissive, run, slash, stored, WRITE } from './support.ts'

/** A folder that holds what a clone of this repository would hold of the plugin. */
function marketplace(box) {
  const folder = path.join(box.root, 'market')
  fs.cpSync(path.join(ROOT, '.claude-plugin'), path.join(folder, '.claude-plugin'), { recursive: true })
  fs.copyFileSync(path.join(ROOT, '.gitignore'), path.join(folder, '.gitignore'))
  fs.renameSync(pluginCopy(box), path.join(folder, 'plugin'))
  return folder
}

/** Serves a folder as a git repository on loopback, through `git http-backend`. */
async function gitServer(t, box, folder) {
  const git = (args, options = {}) =>
    execFileSync('git', args, { cwd: folder, env: { PATH: process.env.PATH, HOME: box.home }, ...options })
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['-c', 'user.name=t', '-c', 'user.email=t@example.test', 'commit', '-qm', 't'],
    ['clone', '-q', '--bare', '.', '../market.git'],
  ])
    git(args)
  const server = http.createServer(async (request, response) => {
    const [PATH_INFO, QUERY_STRING = ''] = request.url.split('?')
    const cgi = {
      PATH_INFO,
      QUERY_STRING,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
    }
    const env = { PATH: process.env.PATH, GIT_PROJECT_ROOT: box.root, GIT_HTTP_EXPORT_ALL: '1', ...cgi }
    const output = git(['http-backend'], { env, input: Buffer.concat(await request.toArray()), maxBuffer: 1 << 26 })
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
