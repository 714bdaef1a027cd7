import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { test } from 'node:test'
import { history } from '../../harness/history.ts'
import { put } from '../../harness/sandbox.ts'
import { permissive, run } from './support.ts'

test('an ordinary push runs and is logged with its repository, and a forced one is stopped', async () => {
  const box = permissive()
  const env = { PATH: process.env.PATH, HOME: box.home }
  const git = (...args: string[]) => execFileSync('git', args, { cwd: box.work, env, encoding: 'utf8' }).trim()
  const remote = path.join(box.root, 'sam/kiln.git')
  // In place of ssh, this runs the server's command in the sandbox, so that the URL can be GitHub's.
  const ssh = path.join(box.root, 'ssh')
  put(ssh, `#!/bin/sh\ncd '${box.root}' && exec sh -c "$2"\n`)
  put(
    path.join(box.home, '.gitconfig'),
    `[user]\nname = Sam\nemail = sam@example.com\n[core]\nsshCommand = sh '${ssh}'\n[ssh]\nvariant = simple\n`,
  )
  git('init', '--quiet', '--bare', remote)
  git('init', '--quiet', '--initial-branch=main')
  git('remote', 'add', 'origin', 'git@github.com:sam/kiln.git')
  git('commit', '--quiet', '--allow-empty', '--message=First')
  const first = git('rev-parse', 'HEAD')

  const { told } = await run(box, [
    'git push -u origin main',
    'git commit --quiet --amend --allow-empty --message=Again',
    'git push',
    'git push --force',
  ])

  assert.equal(git('--git-dir', remote, 'rev-parse', 'main'), first)
  assert.match(told[3].text, /Force-push to main in sam\/kiln/)
  assert.deepEqual(
    history(box).map(({ outcome, writes = [] }) => [outcome, ...writes.flatMap(one => [one.summary, one.result])]),
    [
      ['ok', 'Push to main in sam/kiln', 'done'],
      ['ok'],
      ['failed', 'Push to main in sam/kiln', 'failed'],
      ['denied', 'Force-push to main in sam/kiln', 'skipped'],
    ],
  )
  assert.equal(history(box)[0].writes[0].repository, 'sam/kiln')
})
