// The numbered board as a PNG image, for sharing.

import { columnName, rowName } from '../../notation/pos.ts';
import { columnOf, type Point, rowOf } from '../../rules/board.ts';
import type { Position } from '../../rules/position.ts';
import { viewAfter } from './view.ts';

const STEP = 56;
const BANNER_HEIGHT = 140;

/** SVG paths on 48 × 48. */
export interface Portrait {
  readonly face: string;
  readonly eyes: string;
}

interface Banner {
  readonly caption: string;
  readonly portrait: Portrait | undefined;
}

const PALETTES = {
  stones: { board: '#e6bd74', line: '#6a4a1e', x: ['#17181b', '#fff'], o: ['#fbfaf6', '#111'] },
  kaye: { board: '#fffdf6', line: '#6f8fb3', x: ['#cf2b2b', '#fff'], o: ['#1f56c2', '#fff'] },
} as const;

function drawBanner(context: CanvasRenderingContext2D, { caption, portrait }: Banner): void {
  const { width } = context.canvas;
  const left = portrait ? 160 : 40;
  context.save();
  context.fillStyle = PALETTES.kaye.board;
  context.fillRect(0, 0, width, BANNER_HEIGHT);
  Object.assign(context, { fillStyle: '#23262e', strokeStyle: '#1f56c2', lineCap: 'round', lineJoin: 'round' });
  context.font = '700 50px sans-serif';
  context.fillText(caption, left, 70, width - left - 30);
  context.font = '28px sans-serif';
  context.fillText(IS_SINGLE_FILE ? 'Senk' : `Senk · ${location.host}`, left, 112, width - left - 30);
  context.setTransform(2.2, 0, 0, 2.2, 30, 17);
  for (const [index, path] of [portrait?.face, portrait?.eyes].entries()) {
    context.lineWidth = 2 + 2 * index;
    context.stroke(new Path2D(path));
  }
  context.restore();
  context.translate(0, BANNER_HEIGHT);
}

export function drawBoard(
  start: Position,
  moves: readonly Point[],
  theme: keyof typeof PALETTES,
  banner?: Banner,
): Promise<Blob | null> {
  const { size, marks, last, winning } = viewAfter(start, moves);
  const palette = PALETTES[theme];
  const canvas = document.createElement('canvas');
  canvas.width = (size + 1.5) * STEP;
  canvas.height = canvas.width + (banner ? BANNER_HEIGHT : 0);
  const context = canvas.getContext('2d');
  if (!context) return Promise.resolve(null);
  const [x, y] = [(column: number) => (column + 1.5) * STEP, (row: number) => (row + 1) * STEP];
  const write = (text: string, left: number, top: number, colour: string) => {
    context.fillStyle = colour;
    context.fillText(text, left, top + 1);
  };

  if (banner) drawBanner(context, banner);
  context.fillStyle = palette.board;
  context.fillRect(0, 0, canvas.width, canvas.height);
  Object.assign(context, { font: `600 ${STEP * 0.42}px sans-serif`, textAlign: 'center', textBaseline: 'middle' });
  for (let at = 0; at < size; at++) {
    write(columnName(at), x(at), y(size - 0.1), palette.line);
    write(rowName(at, size), x(-0.9), y(at), palette.line);
    context.fillRect(x(at) - 1, y(0), 2, (size - 1) * STEP);
    context.fillRect(x(0), y(at) - 1, (size - 1) * STEP, 2);
  }
  for (const [point, side] of marks.entries()) {
    if (!side) continue;
    const [left, top] = [x(columnOf(point, size)), y(rowOf(point, size))];
    const [fill, ink] = palette[side];
    const isRinged = point === last || winning.includes(point);
    Object.assign(context, {
      fillStyle: fill,
      strokeStyle: isRinged ? '#ffab00' : '#0006',
      lineWidth: isRinged ? 6 : 1,
    });
    context.beginPath();
    context.arc(left, top, STEP * 0.45, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
    if (moves.includes(point)) write(String(moves.indexOf(point) + 1), left, top, ink);
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}
