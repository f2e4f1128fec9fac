/** The app's pages. The server answers each with the app, and any other address with 404. */
export const PAGES = {
  home: '/',
  friend: '/play/friend',
  computer: '/play/computer',
  online: '/play/online',
  challenge: '/challenge/:id',
  game: '/game/:id',
  account: '/account',
  leaderboard: '/leaderboard',
  player: '/player/:name',
  fairPlay: '/learn/fair-play',
  learn: '/learn',
  rules: '/learn/rules',
  history: '/history',
  replay: '/history/:id',
  settings: '/settings',
} as const;

/** The address of a page that takes one value, such as a game's id. */
export const pathTo = (page: keyof typeof PAGES, value: string): string =>
  PAGES[page].replace(/:\w+/, () => encodeURIComponent(value));
