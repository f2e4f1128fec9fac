import { resumeGames } from '../online/resume.ts';
import { startUploadingWins } from '../points/upload.ts';
import { startSyncingProgress } from '../progress/sync.ts';
import { startSendingSubscription } from '../push/subscription.ts';
import { startSyncingTurns } from '../slow/turns.ts';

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

resumeGames();
startUploadingWins();
startSyncingProgress();
startSyncingTurns();
startSendingSubscription();
