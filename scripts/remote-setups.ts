// Makes a home folder with repositories in it, and a gh command to run there, from a seed. Real git makes the files.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { put } from '../harness/sandbox.ts'

export type Setup = { folder: string; variables: Record<string, string>; command: string }

const ENTERPRISE = 'ghe.example.com'
const NAMES = [
  'origin',
  'origin',
  'origin',
  'upstream',
  'upstream',
  'github',
  'Upstream',
  'fork',
  'Zoo',
  'abe',
  'my.fork',
]
const ON_GITHUB = ['https://github.com/%.git', 'git@github.com:%.git', 'https://github.com/%', 'git@github.com:%']
const UNUSUAL = [
  'ssh://git@github.com/%.git',
  'ssh://git@ssh.github.com:443/%.git',
  'git+ssh://git@github.com/%',
  'git://github.com/%.git',
  'https://me:dummy@www.GitHub.com/%.git/',
  'https://github.com:443/%',
  'https://github.com/%/tree/main',
  'gh:%',
  'git@work:%.git',
  'github.com-me:%',
  `https://${ENTERPRISE}/%.git`,
  `git@${ENTERPRISE}:%.git`,
  'https://gitlab.com/%.git',
  '/srv/%.git',
  '../%',
]
const REWRITES = [
  ['url.https://github.com/.insteadOf', 'gh:'],
  ['url.git@github.com:.insteadOf', 'https://github.com/'],
  ['url.https://github.com/moved-.insteadOf', 'https://github.com/o'],
  ['url.https://github.com/mirror-.insteadOf', 'https://gitlab.com/'],
  ['url.git@work:.insteadOf', 'git@github.com:'],
  ['url.https://github.com/pushed-.pushInsteadOf', '/srv/'],
]
const SSH_CONFIGS = [
  'Host work\n  HostName github.com\nHost github.com-*\n  Hostname=github.com\n',
  `Host * !work\n  User git\nHost wo?k other\n  hostname ${ENTERPRISE} # ours\nHost *\n  HostName %h\n`,
  'Host github.com work\n  HostName ssh.github.com\n  Port 443\n',
  'Match originalhost work\n  HostName github.com\n',
]
const WRITES = [
  'gh label create x',
  'gh issue close 1',
  'gh pr comment 1 -b x',
  'gh run cancel 1',
  'gh release delete v1 -y',
  'gh cache delete 1',
  'gh workflow disable 1',
  'gh variable set A -b x',
  'gh secret delete A',
  'gh repo edit --enable-wiki',
  'gh repo archive -y',
  "gh api -X POST 'repos/{owner}/{repo}/labels'",
  "gh api -X POST 'repos/{owner}/other/labels'",
  'gh api -X POST repos/other/:repo/labels',
]
const FIRST_STEPS = [
  'git remote add upstream https://github.com/added/r.git &&',
  'git remote add upstream https://github.com/added/r.git;',
  'git remote set-url origin git@github.com:changed/r.git &&',
  'git remote set-url origin git@github.com:changed/r.git;',
  'git config remote.upstream.url https://github.com/changed/r;',
  'git config --unset-all remote.origin.gh-resolved;',
  'git -C ~/app remote set-url origin https://github.com/changed/r &&',
  'set -e; git remote add github https://github.com/added/r.git;',
  'git remote add origin https://github.com/second/r ||',
  'mv .git kept;',
  'git remote rename origin old;',
  'git remote remove upstream;',
  'git config remote.origin.gh-resolved base &&',
  'git config --global url.https://github.com/late-.insteadOf https://github.com/;',
  'git init -q new && cd new && git remote add origin https://github.com/fresh/r &&',
  'git checkout -q -b topic &&',
  'git status &&',
  'sed -i s/o0/edited/ .git/config;',
  'rm -rf .git;',
  'GH_REPO=given/r',
  'GH_REPO=unexported/r;',
  'export GH_HOST=github.com;',
  "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=remote.upstream.url GIT_CONFIG_VALUE_0='https://github.com/counted/r'",
]

export function generate(home: string, seed: number): Setup {
  let [draws, repositories] = [0, 0]
  const random = (): number => createHash('sha256').update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32
  const chance = (odds: number): boolean => random() < odds
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)] as T
  const at = (name: string): string => path.join(home, name)
  const git = (folder: string, ...args: string[]): void => {
    const identity = ['-c', 'user.name=a', '-c', 'user.email=a@example.com']
    execFileSync('git', [...identity, ...args], {
      cwd: at(folder),
      env: { PATH: process.env.PATH, HOME: home },
      stdio: 'ignore',
    })
  }
  const repository = (): string => `o${repositories}/R${repositories++}`
  const url = (): string => pick(chance(0.7) ? ON_GITHUB : UNUSUAL).replace('%', repository())

  /** Adds a setting to the repository, to the person's own files, or to a file that is included. */
  function set(folder: string, key: string, value: string): void {
    if (chance(0.75)) {
      git(folder, 'config', '--add', key, value)
      return
    }
    const file = pick(['.gitconfig', '.config/git/config', `included-${draws}`, `included-${draws}`])
    fs.mkdirSync(path.dirname(at(file)), { recursive: true })
    git('.', 'config', '--file', file, '--add', key, value)
    if (!file.startsWith('included')) return
    const condition = pick([
      '',
      '',
      'gitdir:~/app/',
      `gitdir:${home}/other/`,
      'gitdir/i:~/APP/',
      'gitdir:app/',
      'onbranch:main',
    ])
    const include = condition ? `includeIf.${condition}.path` : 'include.path'
    git('.', 'config', '--file', '.gitconfig', '--add', include, pick([file, `~/${file}`, at(file)]))
  }

  function create(folder: string, ...options: string[]): void {
    git('.', 'init', '--initial-branch=main', '--template=', ...options, folder)
    for (const name of new Set(Array.from({ length: pick([1, 2, 2, 3, 4]) }, () => pick(NAMES)))) {
      git(folder, 'config', `remote.${name}.url`, url())
      if (chance(0.1)) set(folder, `remote.${name}.${pick(['url', 'pushurl'])}`, url())
      if (chance(0.2))
        set(folder, `remote.${name}.gh-resolved`, pick(['base', 'base', repository(), `h.example/${repository()}`]))
    }
    if (chance(0.3)) set(folder, ...(pick(REWRITES) as [string, string]))
  }

  /** Each makes a place to run gh in, and answers with its path. */
  const places: Record<string, () => string> = {
    top: () => 'app',
    below: () => 'app/src/deep',
    worktree() {
      git('app', 'commit', '--allow-empty', '--message=a')
      const folder = pick(['tree', 'app/.trees/one'])
      git('app', 'worktree', 'add', '-b', 'side', at(folder))
      if (chance(0.3)) {
        git('app', 'config', 'extensions.worktreeConfig', 'true')
        git(folder, 'config', '--worktree', 'remote.upstream.url', url())
      }
      return folder
    },
    submodule() {
      create('app/lib')
      git('app/lib', 'commit', '--allow-empty', '--message=a')
      git('app', 'submodule', 'add', './lib', 'lib')
      git('app', 'submodule', 'absorbgitdirs')
      return 'app/lib'
    },
    nested() {
      create('app/inner', ...pick([[], [`--separate-git-dir=${at('apart')}`]]))
      return 'app/inner'
    },
    bare() {
      create('app/bare.git', '--bare')
      return 'app/bare.git'
    },
    link() {
      create('other')
      fs.mkdirSync(at('other/src'))
      fs.symlinkSync('../other/src', at('app/link'))
      return 'app/link'
    },
  }

  create('app')
  fs.mkdirSync(at('app/src/deep'), { recursive: true })
  let place = (chance(0.2) ? 'app' : pick(Object.values(places))()) as string
  if (chance(0.25)) {
    place += '/sub'
    fs.mkdirSync(at(place))
  }
  if (chance(0.2)) {
    const respell = pick<(text: string) => string>([
      text => text.replaceAll('\n', '\r\n'),
      text => `\ufeff# mine\n${text}`,
      text => text.replace(/url = (.*)/g, 'URL="$1" ; where'),
      text => text.replace(/\[remote ("\w+")\]\n/g, '[Remote $1] '),
      text => text.replace(/github\.com/g, 'git\\\nhub.com').replace(/(\[.*)\\\n/g, '$1'),
      text => text.replace(/\[remote "(\w+)"\]/g, '[remote.$1]'),
    ])
    put(at('app/.git/config'), respell(fs.readFileSync(at('app/.git/config'), 'utf8')))
  }
  if (chance(0.6)) put(at('.ssh/config'), pick(SSH_CONFIGS))
  const hosts = pick([['github.com'], ['github.com'], ['github.com', ENTERPRISE], [ENTERPRISE], []])
  const login = (host: string): string => `${host}:\n  user: me\n  oauth_token: dummy\n`
  put(at('.config/gh/hosts.yml'), hosts.map(login).join(''))
  const variables: Setup['variables'] = { GH_TOKEN: 'dummy', GH_ENTERPRISE_TOKEN: 'dummy' }
  if (chance(0.08)) variables.GH_HOST = pick([ENTERPRISE, 'github.com'])
  if (chance(0.05)) variables.GH_REPO = pick(['', `${ENTERPRISE}/`]) + repository()
  if (chance(0.05)) variables.GIT_DIR = at('app/.git')

  const write = pick(WRITES)
  const command = chance(0.2) ? `${pick(FIRST_STEPS)} ${write}` : write
  const [folder, way] = pick([
    [place, ''],
    [place, ''],
    ['app', `cd ${path.relative('app', place) || '.'} && `],
    ['.', `cd ~/${place}; `],
  ]) as [string, string]
  // With that one login, a name that has no host means that host. The guard cannot know it, and needs `GH_HOST`.
  const hasBareName = variables.GH_REPO !== undefined || /GH_REPO|gh api/.test(command)
  if (hosts.join() === ENTERPRISE && hasBareName) variables.GH_HOST ??= ENTERPRISE
  return { folder: at(folder), variables, command: way + command }
}
