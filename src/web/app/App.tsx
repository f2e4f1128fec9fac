import { LocationProvider, Route, Router } from 'preact-iso';
import { PAGES } from '../../protocol/pages.ts';
import { AccountPage } from '../account/AccountPage.tsx';
import { ComputerPage } from '../computer/ComputerPage.tsx';
import { FriendPage } from '../friend/FriendPage.tsx';
import { HistoryPage } from '../history/HistoryPage.tsx';
import { ReplayPage } from '../history/ReplayPage.tsx';
import { HomePage } from '../home/HomePage.tsx';
import { FairPlayPage } from '../learn/FairPlayPage.tsx';
import { ChallengePage } from '../online/ChallengePage.tsx';
import { GamePage } from '../online/GamePage.tsx';
import { LobbyPage } from '../online/LobbyPage.tsx';
import { LeaderboardPage } from '../players/LeaderboardPage.tsx';
import { ProfilePage } from '../players/ProfilePage.tsx';
import { SettingsPage } from '../settings/SettingsPage.tsx';
import { NotFound } from '../ui/Page.tsx';
import { Header } from './Header.tsx';
import { lazyPage } from './lazy.tsx';

const LearnPage = lazyPage('LearnPage');
const PuzzlesPage = lazyPage('PuzzlesPage');
const AnalysisPage = lazyPage('AnalysisPage');

export function App() {
  return (
    <LocationProvider>
      <Header />
      <Router>
        <Route path={PAGES.home} component={HomePage} />
        <Route path={PAGES.friend} component={FriendPage} />
        <Route path={PAGES.computer} component={ComputerPage} />
        <Route path={PAGES.history} component={HistoryPage} />
        <Route path={PAGES.replay} component={ReplayPage} />
        <Route path={PAGES.settings} component={SettingsPage} />
        <Route path={PAGES.online} component={LobbyPage} />
        <Route path={PAGES.challenge} component={ChallengePage} />
        <Route path={PAGES.game} component={GamePage} />
        <Route path={PAGES.account} component={AccountPage} />
        <Route path={PAGES.leaderboard} component={LeaderboardPage} />
        <Route path={PAGES.player} component={ProfilePage} />
        <Route path={PAGES.fairPlay} component={FairPlayPage} />
        <Route path={PAGES.learn} component={LearnPage} />
        <Route path={PAGES.guide} component={LearnPage} />
        <Route path={PAGES.puzzles} component={PuzzlesPage} />
        <Route path={PAGES.analysis} component={AnalysisPage} />
        <Route default component={NotFound} />
      </Router>
    </LocationProvider>
  );
}

/** Shown when no language could be downloaded, so its text is in all three. */
export function Unreachable() {
  return (
    <main class="page missing">
      <h1>Senk</h1>
      <button type="button" class="button primary" onClick={() => location.reload()}>
        <span lang="ht">Eseye ankò</span> · <span lang="fr">Réessayer</span> · Try again
      </button>
    </main>
  );
}
