/** The app's pages. The server answers each with the app, and any other address with 404. */
export const PAGES = {
  home: '/',
  friend: '/play/friend',
  computer: '/play/computer',
  learn: '/learn',
  rules: '/learn/rules',
  history: '/history',
  replay: '/history/:id',
  settings: '/settings',
} as const;
