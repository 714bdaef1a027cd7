// Commands like those of real agents, and a project for them to run in.
import path from 'node:path'
import { put, type Sandbox } from '../harness/sandbox.ts'

type Shape = (n: number) => string

const lines = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => `${line(n)}\n`).join('')

const PLAIN: Shape[] = [
  () => 'git status --short',
  n => `ls -la src/features/area${n % 40}`,
  n => `git diff HEAD~${n % 9} --stat -- packages/ui`,
  n => `pytest tests/unit/test_module${n % 90}.py -x -q 2>&1 | tail -20`,
  n => `sed -n '${n % 300},${(n % 300) + 60}p' src/server/handlers/session${n % 30}.ts`,
  n => `grep -rn "handleRequest${n}" src --include='*.ts' | sort | head -20`,
  n => `cd services/api && go test ./internal/store/... -run TestCase${n} 2>&1 | tail -30`,
  n => `find . -name '*.snap' -newer package.json -not -path '*/node_modules/*' | head -${n % 50}`,
  n => `git add src/area${n % 40} && git commit -m "Retry a request that times out, and say so in the log (#${n})"`,
  n =>
    `for f in src/area${n % 40}/*.ts; do echo "== $f"; wc -l "$f"; grep -c 'export ' "$f"; done 2>/dev/null | paste - - - | sort -k3 -n | tail -15`,
  n =>
    `curl -s http://localhost:3000/api/items/${n} -H 'Accept: application/json' | jq '{id, name, tags: [.tags[].name]}'; docker compose logs --tail 40 worker | grep -i 'error\\|warn'`,
]
const LONG: Shape[] = [
  n => `cat > /tmp/check${n}.sql <<'SQL'\n${lines(8, at => `select id, name from accounts where team = ${at};`)}SQL`,
  n =>
    `python3 - <<'EOF'\nimport json\nrows = json.load(open("data/run${n}.json"))\n${lines(12, at => `print(${at}, sum(row["ms"] for row in rows[${at}::12]))`)}EOF`,
  n =>
    `git commit -am "$(cat <<'EOF'\nSplit the session store (#${n})\n\n${lines(20, () => 'The store kept every key in one file, which grew with each run.')}EOF\n)"`,
]
const READS: Shape[] = [
  n => `gh pr view ${n} --json title,state,reviewDecision`,
  n => `gh api repos/acme/app/pulls/${n}/comments --paginate --jq '.[] | {path, line, body}'`,
]
const RUNNERS: Shape[] = [
  () => 'npm test',
  n => `npm run test:unit -- src/area${n % 40}/store.test.ts 2>&1 | tail -40`,
  () => 'npm run lint && npm run typecheck 2>&1 | tail -15',
  () => 'make test',
  n => `npx vitest run src/area${n % 40} --reporter=dot 2>&1 | grep -v '^$' | tail -25`,
]
const WRITES: Shape[] = [
  n => `gh issue comment ${n} --body 'Fixed in the latest release. Thanks for the report.'`,
  n => `gh pr edit ${n} --add-label ready`,
  n =>
    `gh pr create --title 'Retry timed-out requests' --body "$(cat <<'EOF'\n${lines(6, () => `Requests that time out are now tried twice. See #${n}.`)}EOF\n)"`,
]
/** How many of each kind there are in a hundred commands. */
const MIX: [number, Shape[]][] = [
  [60, PLAIN],
  [11, LONG],
  [6, READS],
  [20, RUNNERS],
  [3, WRITES],
]
const HUNDRED: Shape[] = MIX.flatMap(([count, shapes]) =>
  Array.from({ length: count }, (_, n) => shapes[n % shapes.length] as Shape),
)

/** The `n`th of an endless run. 37 shares no factor with 100, so each hundred holds the whole mix, spread out. */
export const traffic = (n: number): string => HUNDRED[(n * 37) % HUNDRED.length]?.(n) ?? ''

/** Makes the sandbox's folder a clone with its task files, and gives its person start-up files. All grow with `scale`. */
export function seedProject(box: Sandbox, scale = 1): void {
  const remote = (name: string, owner: string): string =>
    `[remote "${name}"]\n\turl = git@github.com:${owner}/app.git\n\tfetch = +refs/heads/*:refs/remotes/${name}/*\n`
  const branches = lines(10 * scale, n => `[branch "b${n}"]\n\tremote = origin\n\tmerge = refs/heads/b${n}`)
  const entries = (count: number, entry: (n: number) => [string, string]): object =>
    Object.fromEntries(Array.from({ length: count * scale }, (_, n) => entry(n)))
  const scripts = {
    pretest: 'tsc --noEmit',
    test: 'vitest run',
    'test:unit': 'vitest run --project unit',
    lint: 'eslint . && prettier --check .',
    typecheck: 'tsc -b',
    release: 'npm run build && gh release create "v$npm_package_version"',
    ...entries(10, n => [`build:${n}`, `vite build packages/p${n}`]),
  }
  const dependencies = entries(40, n => [`library-${n}`, `^${n}.2.0`])
  const startup = `export EDITOR=vi\nalias gpm='gh pr merge'\n${lines(30 * scale, n => `alias l${n}='ls -l dir${n}'`)}`
  const inProject = {
    '.git/HEAD': 'ref: refs/heads/b1\n',
    '.git/config': `[core]\n\tbare = false\n${remote('origin', 'sam')}${remote('upstream', 'acme')}${branches}`,
    'package.json': JSON.stringify({ name: 'app', version: '1.4.0', scripts, dependencies }, null, 2),
    Makefile: `GO ?= go\nFLAGS := -race\n\ntest: vet\n\t$(GO) test $(FLAGS) ./...\n\nvet:\n\t$(GO) vet ./...\n\nship: test\n\tgh release create $(TAG)\n\n${lines(12 * scale, n => `image${n}:\n\tdocker build -t app${n}:$(TAG) services/s${n}\n`)}`,
    'src/deep/index.ts': '',
  }
  const atHome = {
    '.gitconfig': '[user]\n\tname = Sam\n\temail = sam@example.com\n',
    '.bashrc': startup,
    '.zshrc': startup,
    '.zshenv': 'export PATH="$HOME/bin:$PATH"\n',
  }
  for (const [name, text] of Object.entries(inProject)) put(path.join(box.work, name), text)
  for (const [name, text] of Object.entries(atHome)) put(path.join(box.home, name), text)
}
