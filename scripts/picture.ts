// Draws docs/picture.svg from a real run of the demo's scene in tmux.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import Anser from 'anser'
import { goOffline, ROOT } from '../harness/sandbox.ts'
import { Terminal } from '../harness/terminal.ts'
import { SCRIPT, showcase } from './showcase.ts'

const [COLUMNS, ROWS] = [146, 32]
const [CELL_WIDTH, CELL_HEIGHT, MARGIN] = [8.4, 18, 12]
const [INK, PAPER] = ['220,220,220', '24,24,27']

const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

function svg(screen: string): string {
  const shapes: string[] = []
  let [column, row] = [0, 0]
  for (const { content, fg, bg, decorations } of Anser.ansiToJson(screen, { remove_empty: true })) {
    for (const [index, text] of content.split('\n').entries()) {
      if (index > 0) [column, row] = [0, row + 1]
      const [x, y] = [MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT]
      const cells = [...text]
      if (bg)
        shapes.push(
          `<rect x="${x.toFixed(1)}" y="${y}" width="${(cells.length * CELL_WIDTH).toFixed(1)}" height="${CELL_HEIGHT}" fill="rgb(${bg})"/>`,
        )
      const style = `fill="rgb(${fg ?? INK})"${decorations.includes('bold') ? ' font-weight="bold"' : ''}`
      // Each word is placed by its column, so that the grid holds in any font.
      for (const word of text.matchAll(/\S+/g)) {
        const start = x + [...text.slice(0, word.index)].length * CELL_WIDTH
        const length = ([...word[0]].length * CELL_WIDTH).toFixed(1)
        shapes.push(
          `<text x="${start.toFixed(1)}" y="${y + 14}" textLength="${length}" ${style}>${escaped(word[0])}</text>`,
        )
      }
      column += cells.length
    }
  }
  const size = `viewBox="0 0 ${(COLUMNS * CELL_WIDTH + 2 * MARGIN).toFixed(0)} ${ROWS * CELL_HEIGHT + 2 * MARGIN}"`
  const font = 'font-family="Menlo, DejaVu Sans Mono, Consolas, monospace" font-size="14"'
  const paper = `<rect width="100%" height="100%" rx="8" fill="rgb(${PAPER})"/>`
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} ${font}>\n${[paper, ...shapes].join('\n')}\n</svg>\n`
}

goOffline()
const { box, args } = showcase()
const terminal = await Terminal.open(box, args, { script: SCRIPT, columns: COLUMNS, rows: ROWS, isFullscreen: true })
try {
  await terminal.sees(/Open a pull request/)
  await sleep(1000)
  await terminal.press('1')
  await terminal.sees(/Comment on issue #7/)
  await sleep(1000)
  fs.writeFileSync(path.join(ROOT, 'docs/picture.svg'), svg(terminal.screen(true)))
  console.log(terminal.screen())
} finally {
  terminal.close()
}
