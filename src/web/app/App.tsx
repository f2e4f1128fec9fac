import { LocationProvider, Route, Router } from 'preact-iso';
import { PAGES, SCHOOL_PAGES } from '../../protocol/pages.ts';
import { ComputerPage } from '../computer/ComputerPage.tsx';
import { FriendPage } from '../friend/FriendPage.tsx';
import { HistoryPage } from '../history/HistoryPage.tsx';
import { ReplayPage } from '../history/ReplayPage.tsx';
import { HomePage } from '../home/HomePage.tsx';
import { LadderPage } from '../ladder/LadderPage.tsx';
import { FairPlayPage } from '../learn/FairPlayPage.tsx';
import { SettingsPage } from '../settings/SettingsPage.tsx';
import { NotFound } from '../ui/Page.tsx';
import { analysis, online, study } from './chunks.ts';
import { HashLocation } from './HashLocation.tsx';
import { Header } from './Header.tsx';

const LearnPage = study.page((pages) => pages.LearnPage);
const PuzzlesPage = study.page((pages) => pages.PuzzlesPage);
const AnalysisPage = analysis.page((pages) => pages.AnalysisPage);
const LobbyPage = online.page((pages) => pages.LobbyPage);
const InvitePage = online.page((pages) => pages.InvitePage);
const SlowGamesPage = online.page((pages) => pages.SlowGamesPage);
const ChallengePage = online.page((pages) => pages.ChallengePage);
const GamePage = online.page((pages) => pages.GamePage);
const AccountPage = online.page((pages) => pages.AccountPage);
const LeaderboardPage = online.page((pages) => pages.LeaderboardPage);
const ProfilePage = online.page((pages) => pages.ProfilePage);
const SchoolPage = online.page((pages) => pages.SchoolPage);

const Location = IS_SINGLE_FILE ? HashLocation : LocationProvider;

function Home() {
  const HomeTurns = online.chunk.value?.HomeTurns;
  const HomeLinks = online.chunk.value?.school.chunk.value?.HomeLinks;
  return (
    <HomePage>
      {HomeLinks && <HomeLinks />}
      {HomeTurns && <HomeTurns />}
    </HomePage>
  );
}

export function App() {
  return (
    <Location>
      <Header />
      <Router>
        <Route path={PAGES.home} component={Home} />
        <Route path={PAGES.friend} component={FriendPage} />
        <Route path={PAGES.computer} component={ComputerPage} />
        <Route path={PAGES.ladder} component={LadderPage} />
        <Route path={PAGES.history} component={HistoryPage} />
        <Route path={PAGES.replay} component={ReplayPage} />
        <Route path={PAGES.settings} component={SettingsPage} />
        <Route path={PAGES.online} component={LobbyPage} />
        <Route path={PAGES.invite} component={InvitePage} />
        <Route path={PAGES.slow} component={SlowGamesPage} />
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
        {
          SCHOOL_PAGES.map((page) => (
            <Route key={page} path={PAGES[page]} component={SchoolPage} {...{ page }} />
          )) as never
        }
        <Route default component={NotFound} />
      </Router>
    </Location>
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
