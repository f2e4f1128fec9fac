const SPEAKER = 'M4 9v6h4l5 4V5L8 9z';

const PATHS = {
  sound: `${SPEAKER}M16.5 9a4 4 0 010 6M19 6a8 8 0 010 12`,
  muted: `${SPEAKER}M17 9.5l5 5m0-5l-5 5`,
  settings: 'M3 7h10m6 0h2M3 17h2m6 0h10M13 7a3 3 0 106 0 3 3 0 10-6 0M5 17a3 3 0 106 0 3 3 0 10-6 0',
  close: 'M6 6l12 12M18 6L6 18',
  check: 'M5 13l5 5 9-11',
  undo: 'M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3',
  draw: 'M5 9h14M5 15h14',
  flag: 'M6 21V4h12l-3 4.5 3 4.5H6',
  plus: 'M12 5v14M5 12h14',
  again: 'M20 4v5h-5M19.5 9A8 8 0 1020 13',
  first: 'M7 6v12M18 6l-6 6 6 6',
  previous: 'M15 6l-6 6 6 6',
  next: 'M9 6l6 6-6 6',
  last: 'M17 6v12M6 6l6 6-6 6',
  computer: 'M5 8h14v11H5zM12 8V4M9.5 12.5v2M14.5 12.5v2M2 12v3M22 12v3',
  friends: 'M6 8a3 3 0 106 0 3 3 0 10-6 0M3 20a6 6 0 0112 0M16 5a3 3 0 010 6M18 14.5a6 6 0 013 5.5',
  book: 'M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14',
  globe: 'M3 12a9 9 0 1018 0 9 9 0 10-18 0h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18',
  talk: 'M4 5h16v11H10l-4 4v-4H4z',
  person: 'M8 8a4 4 0 108 0 4 4 0 10-8 0M5 21a7 6 0 0114 0',
  cup: 'M7 4h10v6a5 5 0 01-10 0zM7 6H4c0 3 1 5 3 5M17 6h3c0 3-1 5-3 5M12 15v5M8 20h8',
  bulb: 'M9 17v-1c0-2-3-3-3-7a6 6 0 0112 0c0 4-3 5-3 7v1zM10 21h4',
  eye: 'M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 106 0 3 3 0 10-6 0',
  target: 'M3 12a9 9 0 1018 0 9 9 0 10-18 0M8 12a4 4 0 108 0 4 4 0 10-8 0M12 12h0',
  search: 'M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0M15.5 15.5L21 21',
  chart: 'M3 4v16h18M7 15l4-5 3 3 6-7',
  pen: 'M4 20l1-4L16 5l3 3L8 19z',
  open: 'M3 19V5h6l2 3h10v11z',
  share: 'M12 15V3M8 7l4-4 4 4M5 12v8h14v-8',
  ladder: 'M8 3L6 21M16 3l2 18M7.6 7h8.8M7 12h10M6.5 17h11',
  up: 'M12 20V5M6 11l6-6 6 6',
  down: 'M12 4v15M6 13l6 6 6-6',
  left: 'M20 12H5M11 6l-6 6 6 6',
  right: 'M4 12h15M13 6l6 6-6 6',
  calendar: 'M4 5h16v15H4zM4 10h16M8 3v4M16 3v4',
  link: 'M9 15l6-6M11 6l1-1a5 5 0 017 7l-1 1M13 18l-1 1a5 5 0 01-7-7l1-1',
  more: 'M4 12h1m6.5 0h1m6.5 0h1',
  bell: 'M6 17v-7a6 6 0 0112 0v7M4 17h16M10 21h4',
  history: 'M3 12a9 9 0 1018 0 9 9 0 10-18 0M12 7v5l3 2',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
