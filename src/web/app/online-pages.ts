import { effect } from '@preact/signals';
import { resumeGames } from '../online/resume.ts';
import { startUploadingWins } from '../points/upload.ts';
import { startSyncingProgress } from '../progress/sync.ts';
import { startSendingSubscription } from '../push/subscription.ts';
import { me } from '../session/session.ts';
import { startSyncingTurns } from '../slow/turns.ts';
import { lazyChunk } from './lazy-chunk.tsx';

export { AccountPage } from '../account/AccountPage.tsx';
export { ActiveGameLink } from '../online/ActiveGameLink.tsx';
export { ChallengePage } from '../online/ChallengePage.tsx';
export { GamePage } from '../online/GamePage.tsx';
export { InvitePage } from '../online/InvitePage.tsx';
export { LobbyPage } from '../online/LobbyPage.tsx';
export { LeaderboardPage } from '../players/LeaderboardPage.tsx';
export { ProfilePage } from '../players/ProfilePage.tsx';
export { HomeTurns } from '../slow/HomeTurns.tsx';
export { SlowGamesPage } from '../slow/SlowGamesPage.tsx';

/** It is imported from here, so that what it shares with these pages needs no chunk of its own. */
export const school = lazyChunk(async () => {
  const chunk = await import('./school-pages.tsx');
  await chunk.prepare();
  return chunk;
});
export const SchoolPage = school.page((pages) => pages.SchoolPage);

// It takes a player to their tournament's games, wherever they are looking.
effect(() => void ((me.value?.tournaments || me.value?.classes) && school.load().catch(() => {})));
resumeGames();
startUploadingWins();
startSyncingProgress();
startSyncingTurns();
startSendingSubscription();
