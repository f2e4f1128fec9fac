import { useRoute } from 'preact-iso';
import { PAGES } from '../../protocol/pages.ts';
import { sharePicture } from '../computer/result.ts';
import { computerSeats } from '../computer/seats.tsx';
import { friendSeats } from '../friend/seats.ts';
import { messages } from '../messages/language.ts';
import { GameScreen } from '../play/GameScreen.tsx';
import { pictureCommand } from '../play/picture.ts';
import { useReviewCommand } from '../play/review.ts';
import { describeOutcome, describeRules } from '../play/status.ts';
import { pointsFor } from '../points/points.ts';
import { archive } from '../storage/archive.ts';
import { useGoBack } from '../ui/history-state.ts';
import { NotFound } from '../ui/Page.tsx';

export function ReplayPage() {
  const t = messages();
  const { params } = useRoute();
  const goBack = useGoBack(PAGES.history);
  const reviewOf = useReviewCommand();
  const played = archive.value.find(({ id }) => id === params.id);
  if (!played?.game.outcome) return <NotFound title={t.history.missing} />;
  const headline = describeOutcome(played.game.outcome);
  const share =
    played.kind === 'friend' ? pictureCommand(played.game, headline) : sharePicture(played, played.game.outcome);
  return (
    <GameScreen
      title={t.history.replay}
      game={played.game}
      seats={played.kind === 'friend' ? friendSeats(played) : computerSeats(played, pointsFor(played))}
      panel={{
        headline,
        detail: [t.date(new Date(played.endedAt)), ...describeRules(played.game)].join(' · '),
        commands: [reviewOf(played.game), share, { label: t.history.title, icon: 'history', run: goBack }],
      }}
    />
  );
}
