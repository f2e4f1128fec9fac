// Who each level is. The names are Creole in every language.

import { type Level, rungOf } from '../../engine/levels.ts';
import { messages } from '../messages/language.ts';
import { titleOf } from '../messages/levels.ts';

interface Character {
  readonly name: string;
  /** As `engine/core/levels.ts` has it. It chooses the colour of the pen. */
  readonly style?: 'attacks' | 'defends';
  /** SVG paths on 48 × 48: the strokes of the face, and its eyes, which are drawn with a thicker pen. */
  readonly face: string;
  readonly eyes: string;
}

export const CHARACTERS: Readonly<Record<Level, Character>> = {
  tipoul: {
    name: 'Ti Poul',
    face: 'M24 12c-9 0-15 7-15 15s6 15 15 15 15-7 15-15-6-15-15-15c-1-3-3-4-5-5m5 5c0-3 1-5 2-7m-2 7c2-2 4-3 6-3M19 30l5-3 5 3-5 5zh10',
    eyes: 'M17 23h0M31 23h0',
  },
  easy: {
    name: 'Bouki',
    face: 'M4 18c10-5 30-5 40 0-10 3-30 3-40 0M14 15c1-12 19-12 20 0M12 21c-2 29 26 29 24 0M17 32c3 7 11 7 14 0zM12 25c-5 0-4 6 1 6M36 25c5 0 4 6-1 6',
    eyes: 'M19 27h0M29 26h0',
  },
  kabrit: {
    name: 'Kabrit',
    style: 'attacks',
    face: 'M16 15c4-3 12-3 16 0l-3 20c-2 4-8 4-10 0zM20 13c-1-6-6-9-10-8 3 2 5 5 6 10M28 13c1-6 6-9 10-8-3 2-5 5-6 10M16 18c-5-1-9 2-11 6 5 1 9 0 12-3M32 18c5-1 9 2 11 6-5 1-9 0-12-3M21 38l3 8 3-8M22 31l2 2 2-2',
    eyes: 'M21 22h0M27 22h0',
  },
  toti: {
    name: 'Tòti',
    style: 'defends',
    face: 'M15 35H4C4 0 44 0 44 35H33M17 10l3 7h8l3-7M7 21l8 3 5-7M41 21l-8 3-5-7M24 24c-12 0-12 18 0 18s12-18 0-18M20 36q4 3 8 0M6 35v6h6v-6M42 35v6h-6v-6',
    eyes: 'M20 31h0M28 31h0',
  },
  kok: {
    name: 'Kòk',
    style: 'attacks',
    face: 'M10 44c3-8 2-14 4-21 3-10 17-10 19 0l10 3-10 4c0 5 2 9 4 14l-5-3-4 3-4-3-5 3-4-3zM15 20c-8-4-4-12 2-8-2-10 8-10 7-2 4-7 12-2 6 7M33 23v7c8 3 6 9 1 6M23 20l5 2',
    eyes: 'M25 25h0',
  },
  krapo: {
    name: 'Krapo',
    style: 'defends',
    face: 'M9 21c-3-14 13-15 12-3h6c-1-12 15-11 12 3 11 9 3 19-15 19S-2 30 9 21M11 29c7 6 19 6 26 0M22 24h0m4 0h0',
    eyes: 'M15 17h0M33 17h0',
  },
  normal: {
    name: 'Krab',
    face: 'M24 23c-19 0-19 17 0 17s19-17 0-17M20 23v-6M28 23v-6M12 27l-3-7c-8-2-7-11-2-14l2 8 4-7c4 5 2 12-4 13M36 27l3-7c8-2 7-11 2-14l-2 8-4-7c-4 5-2 12 4 13M10 32l-6 3M13 37l-5 6M38 32l6 3M35 37l5 6M19 31q5 4 10 0',
    eyes: 'M20 16h0M28 16h0',
  },
  zandolit: {
    name: 'Zandolit',
    style: 'attacks',
    face: 'M6 43c0-14 3-27 15-29 8-1 17 5 24 11-5 4-13 5-20 5l-6 6-1 7M45 25c-7 1-14 1-20-1M35 29c0 12-12 13-16 7M7 31l-4-4 5-2-3-6h6l-1-6 6 2 2-6 4 5',
    eyes: 'M24 19h0',
  },
  bourik: {
    name: 'Bourik',
    style: 'defends',
    face: 'M18 17C10 11 11 2 13 2c4 2 8 8 8 13M30 17c8-6 7-15 5-15-4 2-8 8-8 13M17 33c-4-10-2-18 7-18s11 8 7 18M24 31c-12 0-12 14 0 14s12-14 0-14M21 41h6M21 36h0m6 0h0',
    eyes: 'M20 24h0M28 24h0',
  },
  chat: {
    name: 'Chat',
    face: 'M9 22L8 6l11 7h10l11-7-1 16c5 25-35 25-30 0M22 28h4l-2 3zm2 3c-1 4-4 4-6 2m6-2c1 4 4 4 6 2M2 27l11 2M3 35l10-2M46 27l-11 2M45 35l-10-2',
    eyes: 'M17 23h0M31 23h0',
  },
  malfini: {
    name: 'Malfini',
    face: 'M5 43c3-8 1-17 5-26 5-11 20-11 25-1 8 0 11 8 7 15-2-4-6-6-13-5l6-10M29 26c1 6 4 12 7 17l-6-3-4 4-5-4-5 4-5-4-6 3M18 15l11 4',
    eyes: 'M24 21h0',
  },
  expert: {
    name: 'Ti Malis',
    face: 'M12 21c-2 29 26 29 24 1M11 21C10 2 35 2 36 18l9 4c-8 2-20-4-34-1M18 34c5 3 10 2 13-3M27 27q2-2 5 0M12 25c-5 0-4 6 1 6M36 25c5 0 4 6-1 6',
    eyes: 'M19 27h0',
  },
  kayiman: {
    name: 'Kayiman',
    face: 'M3 39V23c0-4 3-5 6-6 0-9 13-9 13 1l15 3c2-5 8-4 8 2v4H15l4 5 3-5 4 5 3-5 4 5 3-5 4 5 3-5M44 33c-1 5-19 5-27 6H3M41 22h0',
    eyes: 'M15 17h0',
  },
  koulev: {
    name: 'Koulèv',
    face: 'M37 14c0-11-24-14-24 2 0 12 16 9 16 15 0 4-8 1-16 2-11 2-10 11 0 11h26c3 0 5-2 6-6-4 2-8 1-12 1 6-4 4-12-2-15-4-2-9-2-9-6 4 2 15 2 15-4l6 2 3-3m-3 3l2 4M12 39h21',
    eyes: 'M28 11h0',
  },
  arenyen: {
    name: 'Arenyen',
    face: 'M24 2v13c-13 0-13 20 0 20s13-20 0-20M17 18l-7-7-6 4M15 23l-8-2-4 6M15 27l-8 3-1 8M17 32l-4 5 1 8M31 18l7-7 6 4M33 23l8-2 4 6M33 27l8 3 1 8M31 32l4 5-1 8M21 29q3 2 6 0',
    eyes: 'M20 23h0M28 23h0',
  },
  frize: {
    name: 'Frize',
    face: 'M24 13C16 2 3 9 6 23c2 10 11 17 18 21 7-4 16-11 18-21C45 9 32 2 24 13v13l-2 3 2 6 2-6-2-3M15 16c-6 0-6 10 0 10s7-10 0-10M33 16c-7 0-6 10 0 10s6-10 0-10',
    eyes: 'M15 21h0M33 21h0',
  },
  full: {
    name: 'Mèt Minwi',
    face: 'M15 19L14 3h18l-1 16M6 21c9-3 25-3 34 0M15 14h16M15 20c-2 33 18 33 16 0M17 25l4 2M29 25l-4 2M20 37q3 2 6 0M43 3c-8 2-7 12 2 11-4-3-4-7-2-11M6 8h0M41 30h0M6 33h0',
    eyes: 'M19 30h0M27 30h0',
  },
};

export const describeRung = (level: Level): string => titleOf(level) ?? messages().ladder.rung(rungOf(level));
