/** The app's pages. The server answers each with the app, and any other address with 404. */
export const PAGES = {
  home: '/',
  friend: '/play/friend',
  computer: '/play/computer',
  ladder: '/ladder',
  online: '/play/online',
  invite: '/play/invite',
  slow: '/play/slow',
  challenge: '/challenge/:id',
  game: '/game/:id',
  tournaments: '/tournaments',
  tournament: '/tournament/:id',
  projector: '/tournament/:id/projector',
  results: '/tournament/:id/results',
  classes: '/classes',
  class: '/class/:id',
  teachers: '/teachers',
  join: '/join',
  code: '/join/:code',
  account: '/account',
  leaderboard: '/leaderboard',
  player: '/player/:name',
  fairPlay: '/learn/fair-play',
  learn: '/learn',
  guide: '/learn/:name',
  puzzles: '/puzzles',
  analysis: '/analysis',
  history: '/history',
  replay: '/history/:id',
  settings: '/settings',
} as const;

/** Those of tournaments and classes, which are downloaded together. */
export const SCHOOL_PAGES = [
  'tournaments',
  'tournament',
  'projector',
  'results',
  'classes',
  'class',
  'teachers',
  'join',
  'code',
] as const;

/** The whole on-device app, as one file. */
export const SINGLE_FILE = 'senk.html';

/** The address of a page that takes one value, such as a game's id. */
export const pathTo = (page: keyof typeof PAGES, value: string): string =>
  PAGES[page].replace(/:\w+/, () => encodeURIComponent(value));

/** The guides, in the order of reading. */
export const GUIDES = [
  ...['rules', 'looking', 'opening', 'open-three', 'fours'],
  ...['double-threats', 'forcing', 'attack-and-defend', 'which-end'],
] as const;
export type Guide = (typeof GUIDES)[number];

export const REFERENCES = ['glossary', 'questions', 'tournament-rules'] as const;
export type Reference = (typeof REFERENCES)[number];

/** The pages that the server has already drawn, in each language. `index` is `/learn` itself. */
export const LESSONS = ['index', ...GUIDES, ...REFERENCES] as const;
export type Lesson = (typeof LESSONS)[number];

export const pathOfLesson = (lesson: Lesson): string => (lesson === 'index' ? PAGES.learn : pathTo('guide', lesson));

/** Where its HTML lies, below the site's root. */
export const fileOfLesson = (lesson: Lesson, language: string): string => `lessons/${language}/${lesson}.html`;
