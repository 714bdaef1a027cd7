// Reads a sandbox's history as a user of the documented format would, and makes up long ones.
import fs from 'node:fs'
import path from 'node:path'
import { put, type Sandbox } from './sandbox.ts'

export type Stored = {
  id: string
  outcome: string
  start_ms: number
  exit: number | null
  run_ms: number | null
  wait_ms: number
  session: string
  folder: string
  command: string
  description?: string
  tool?: string
  agent?: string
  plugin?: string
  urls?: string[]
  writes?: { operation: string; summary: string; verdict: string; approval?: string; rule?: string; result?: string }[]
}

const DAY_MS = 86_400_000
const RECORDS_PER_FILE = 100
const COMMANDS: ((n: number) => string)[] = [
  n => `pytest tests/unit/test_module${n}.py -x -q`,
  n => `git diff HEAD~${n % 9} --stat -- packages/ui`,
  n => `grep -rn "handleRequest${n}" src --include='*.ts' | head -20`,
  n => `gh run view ${9_000_000 + n} --json status,conclusion`,
  n => `cd services/api && go test ./internal/store/... -run TestCase${n} 2>&1 | tail -30`,
  n => `cat > /tmp/check${n}.sql <<'SQL'\n${'select id, name from accounts where active;\n'.repeat(6)}SQL`,
  n => `ls -la dist/assets/${n}`,
  n => `docker compose logs --tail ${n % 500} worker | sed -n '1,40p'`,
  n => `gh api repos/acme/app/commits/${n}/check-runs --jq '.check_runs[].name'`,
]

/** The `n`th of an endless run of everyday commands, none of which changes GitHub. */
export const everyday = (n: number): string => COMMANDS[n % COMMANDS.length]?.(n) ?? ''

export const historyFolder = (box: Sandbox): string => path.join(box.config, 'command-log')

export function historyFiles(box: Sandbox): string[] {
  const folder = historyFolder(box)
  const names = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })
    : []
  return names.filter(name => name.endsWith('.jsonl')).map(name => path.join(folder, name))
}

/** Every stored record, oldest first. */
export function history(box: Sandbox): Stored[] {
  const lines = historyFiles(box).flatMap(file => fs.readFileSync(file, 'utf8').split('\n').filter(Boolean))
  return lines.map((line): Stored => JSON.parse(line)).sort((a, b) => a.start_ms - b.start_ms)
}

function stored(box: Sandbox, n: number, start: number, session: string, folder = box.work): string {
  const isFailed = n % 17 === 0
  return JSON.stringify({
    v: 1,
    id: `toolu_01${String(n).padStart(22, 'x')}`,
    outcome: isFailed ? 'failed' : 'ok',
    start_ms: start,
    exit: isFailed ? 1 : 0,
    run_ms: (n * 7919) % 20_000,
    wait_ms: 0,
    session,
    folder,
    masking: 2,
    description: 'Check the state of the work',
    command: everyday(n),
  })
}

function putRecords(file: string, lines: string[], lastMs: number): void {
  put(file, `${lines.join('\n')}\n`)
  fs.utimesSync(file, (lastMs + 1) / 1000, (lastMs + 1) / 1000)
}

const dayOf = (ms: number): string => new Date(ms).toISOString().slice(0, 10)

/**
 * Writes `days` days up to yesterday, each of 20 files of 5 records, in 5 projects. One file a day is `session`'s, and
 * each of the others is a conversation of its own, with a title.
 */
export function seedSmallFiles(box: Sandbox, days: number, session: string): void {
  const firstDay = (Math.floor(Date.now() / DAY_MS) - days) * DAY_MS
  for (let file = 0; file < days * 20; file++) {
    const [id, folder] = [file % 20 === 0 ? session : crypto.randomUUID(), path.join(box.work, `project${file % 5}`)]
    const start = firstDay + Math.floor(file / 20) * DAY_MS + (file % 20) * 60_000
    const lines = Array.from({ length: 5 }, (_, n) => stored(box, file * 5 + n, start + n * 1000, id, folder))
    putRecords(path.join(historyFolder(box), dayOf(start), `${id}_0123456789ab_1.jsonl`), lines, start + 5000)
    const about = { v: 1, masking: 2, title: `Look into report ${file}`, folder, branch: 'main' }
    put(path.join(historyFolder(box), 'conversations', `${id}.json`), JSON.stringify(about))
  }
}

/** Writes `count` records that are `apartMs` apart and end at `endMs`. */
export function seedHistory(
  box: Sandbox,
  count: number,
  session: string,
  apartMs = 30_000,
  endMs = Date.now() - 60_000,
): void {
  const files = new Map<string, { lines: string[]; last: number }>()
  const flush = (): void => {
    for (const [file, { lines, last }] of files) putRecords(file, lines, last)
    files.clear()
  }
  for (let n = 0; n < count; n++) {
    if (n % RECORDS_PER_FILE === 0) flush()
    const start = endMs - (count - n) * apartMs
    const name = `${dayOf(start)}/${session}_seed_${Math.floor(n / RECORDS_PER_FILE)}.jsonl`
    const file = path.join(historyFolder(box), name)
    files.set(file, { lines: [...(files.get(file)?.lines ?? []), stored(box, n, start, session)], last: start })
  }
  flush()
}
