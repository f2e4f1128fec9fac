import './ladder.css';
import type { Level } from '../../engine/levels.ts';
import { CHARACTERS } from './characters.ts';

export function Face({ level }: { level: Level }) {
  const { style = '', face, eyes } = CHARACTERS[level];
  return (
    <svg class={`face ${style}`} viewBox="-4 -4 56 56" aria-hidden="true">
      <path d={face} />
      <path d={eyes} stroke-width="4" />
    </svg>
  );
}
