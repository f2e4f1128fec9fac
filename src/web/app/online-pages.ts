import { resumeGames } from '../online/resume.ts';
import { startUploadingWins } from '../points/upload.ts';
import { startSyncingProgress } from '../progress/sync.ts';

export { AccountPage } from '../account/AccountPage.tsx';
export { ActiveGameLink } from '../online/ActiveGameLink.tsx';
export { ChallengePage } from '../online/ChallengePage.tsx';
export { GamePage } from '../online/GamePage.tsx';
export { InvitePage } from '../online/InvitePage.tsx';
export { LobbyPage } from '../online/LobbyPage.tsx';
export { LeaderboardPage } from '../players/LeaderboardPage.tsx';
export { ProfilePage } from '../players/ProfilePage.tsx';

resumeGames();
startUploadingWins();
startSyncingProgress();
