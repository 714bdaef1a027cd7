// The release of gh that the tables describe.
import fs from 'node:fs'
import path from 'node:path'
import { ROOT } from '../harness/sandbox.ts'
import { condaForge } from './toolchain.ts'

/** Its path, once it has been fetched from conda-forge. */
export function pinnedGh(): string {
  const version = fs
    .readFileSync(path.join(ROOT, 'src/github/table.rs'), 'utf8')
    .match(/GH_VERSION: &str = "(.*)"/)?.[1]
  return path.join(condaForge(`gh-${version}`, [`gh=${version}`]), 'bin/gh')
}
