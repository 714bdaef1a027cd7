import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { test } from 'node:test'
import { ghRuns, put } from '../../harness/sandbox.ts'
import { BINARY, permissive, run } from './support.ts'

const which = name => execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim()
const withHook = () => permissive({}, JSON.parse(execFileSync(BINARY, ['settings'], { encoding: 'utf8' })))
const GUARDS = [
  ['the mod', () => permissive(), {}],
  ['the settings hook', withHook, { plugin: null }],
]
// Only a shell that runs this file learns of `late`, so that one can come from the snapshot alone.
const RC = `alias land='gh pr merge' look='gh pr view'
shut() { gh pr close "$1"; }
gh() { if [ "$1" = wip ]; then command gh pr ready --undo; else command gh "$@"; fi; }
eval "$(echo "alias late='gh pr reopen'")"
`

for (const [name, sandbox, launch] of GUARDS) {
  for (const variable of ['SHELL', 'CLAUDE_CODE_SHELL']) {
    test(`${name} reads a command as zsh where ${variable} says so`, async () => {
      const box = sandbox()
      const steps = [
        'args=(pr merge 2); gh $args',
        'prs=(11 12 13); for n in $prs; do gh pr close $n; done',
        'verbs=(view close); for n (1 2) gh pr $verbs[1] $n',
      ]
      const { told } = await run(box, steps, { ...launch, env: { [variable]: which('zsh') } })
      assert.match(told[0].text, /Merge pull request #2/)
      assert.match(told[1].text, /#13/)
      assert.deepEqual(ghRuns(box), ['pr view 1', 'pr view 2'])
    })
  }

  for (const shell of ['bash', 'zsh']) {
    test(`${name} follows the aliases and functions of ${shell}, from the first command on`, async () => {
      const box = sandbox()
      put(path.join(box.home, `.${shell}rc`), RC)
      const steps = ['land 1', 'shut 2', 'look 3', 'late 4', 'gh wip', 'gh pr view 5', 'gh pr close 6']
      const { told } = await run(box, steps, { ...launch, env: { SHELL: which(shell) } })
      assert.match(told[0].text, /Merge pull request #1/)
      assert.match(told[1].text, /Close pull request #2/)
      assert.match(told[3].text, /Reopen pull request #4/)
      assert.equal(told[6].text.match(/Close pull request #6/g).length, 1)
      assert.deepEqual(ghRuns(box), ['pr view 3', 'pr view 5'])
    })
  }

  test(`${name} sees at once what a command, a script or an edit adds to what .zshenv reads`, async () => {
    const box = sandbox()
    const define = word => `${word}() { gh pr close "$1"; }\n`
    put(path.join(box.home, '.zshenv'), 'source ~/app/more\nfor file in ~/app/parts/*.zsh(N); do source $file; done\n')
    put(path.join(box.work, 'more'), '')
    put(path.join(box.work, 'install'), `#!/bin/sh\necho '${define('two')}' >> more\n`)
    const write = { tool: 'Write', input: { file_path: path.join(box.work, 'parts/a.zsh'), content: define('three') } }
    const append = `echo '${define('one').trim()}' >> more`
    const steps = ['ls', append, 'one 1', './install', 'two 2', write, 'three 3']
    const { told } = await run(box, steps, { ...launch, mode: 'acceptEdits', env: { SHELL: which('zsh') } })
    for (const n of [1, 2, 3]) assert.match(told[2 * n].text, new RegExp(`Close pull request #${n}`))
    assert.deepEqual(ghRuns(box), [])
  })

  test(`${name} sees a start-up file that changes before the first command, and is not held up by a pipe`, async () => {
    const box = sandbox()
    execFileSync('mkfifo', [path.join(box.home, 'pipe')])
    const write = { tool: 'Write', input: { file_path: path.join(box.work, 'aliases'), content: RC } }
    put(path.join(box.home, '.zshrc'), 'false && source ~/pipe\nsource ~/app/aliases\n')
    const steps = ['gh pr close 1', write, 'land 2']
    const { told } = await run(box, steps, { ...launch, mode: 'acceptEdits', env: { SHELL: which('zsh') } })
    assert.match(told[2].text, /Merge pull request #2/)
    assert.deepEqual(ghRuns(box), [])
  })
}
