import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { Challenge } from '../../protocol/challenges.ts';
import { PAGES, pathOfLesson, pathTo } from '../../protocol/pages.ts';
import { opponent } from '../../rules/board.ts';
import { isDefaultRules } from '../../rules/ruleset.ts';
import { Form } from '../api/Form.tsx';
import { useMutation } from '../api/hooks.ts';
import { request } from '../api/http.ts';
import { sideName } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { BlockButton } from '../players/BlockButton.tsx';
import { describeTerms, nameOf, ratingOf } from '../players/names.ts';
import { closeNotifications } from '../push/subscription.ts';
import { fetchMe, isSignedIn, me, returnAfterSigningIn } from '../session/session.ts';
import { GuestWarning } from '../slow/TurnList.tsx';
import { syncTurns } from '../slow/turns.ts';
import { ErrorMessage } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';
import { reloadIfGone } from './invite.ts';
import { enterAs, NicknameField } from './Nickname.tsx';

interface Props {
  challenge: Challenge;
  reload(): void;
}

/** For a challenge that is for this player alone. */
function Refusals({ challenge: { id, sender }, reload }: Props) {
  const { route } = useLocation();
  const mutation = useMutation();
  const leave = () => syncTurns().then(() => route(PAGES.home, true));
  const decline = () => request(`challenges/${id}/decline`, {}).then(leave, reloadIfGone(reload));
  return (
    <>
      <div class="pair">
        <button type="button" class="button" onClick={() => mutation.run(decline)}>
          {messages().challenge.decline}
        </button>
        <BlockButton player={sender} isBlocked={false} onChange={leave} />
      </div>
      <ErrorMessage failure={mutation.failure} />
    </>
  );
}

function Answer({ challenge, reload }: Props) {
  const { id, rated, daysPerMove, recipient, declined } = challenge;
  const t = messages();
  const { route, path } = useLocation();
  const accept = async (values: Record<string, unknown>) => {
    // A game may have begun on another device since the page was drawn.
    if (!daysPerMove && (await fetchMe())?.playing.length) return;
    await enterAs(values);
    const { gameId } = await request<{ gameId: string }>(`challenges/${id}/accept`, {});
    if (recipient) void syncTurns();
    route(pathTo('game', gameId), true);
  };
  const signIn = !isSignedIn() && (
    <a class="button primary" href={PAGES.account} onClick={() => returnAfterSigningIn(path)}>
      {t.challenge.signIn}
    </a>
  );
  const [gameId] = daysPerMove ? [] : (me.value?.playing ?? []);
  if (recipient && declined) return <p>{t.challenge.declinedBy(nameOf(recipient))}.</p>;
  if (recipient && recipient.id !== me.value?.id) {
    return (
      <>
        <p>{t.challenge.onlyFor(nameOf(recipient))}</p>
        {recipient.rating !== undefined && signIn}
      </>
    );
  }
  return (
    <>
      {gameId ? (
        <>
          <ErrorMessage failure="already-playing" />
          <a class="button primary" href={pathTo('game', gameId)}>
            {t.online.continueGame}
          </a>
        </>
      ) : (
        (rated && signIn) || (
          <Form action={t.challenge.accept} onSubmit={(values) => accept(values).catch(reloadIfGone(reload))}>
            <NicknameField />
          </Form>
        )
      )}
      {recipient && <Refusals challenge={challenge} reload={reload} />}
    </>
  );
}

export function ReceivedChallenge({ challenge, reload }: Props) {
  // A game between a person and a bot is casual, whatever the challenge asks.
  const props = {
    reload,
    challenge: { ...challenge, rated: challenge.rated && challenge.sender.bot === me.value?.bot },
  };
  const { id, sender, clock, rated, side, opening, daysPerMove } = props.challenge;
  const hasOtherRules = !isDefaultRules(props.challenge);
  const t = messages();
  useEffect(() => void closeNotifications(pathTo('challenge', id)), []);
  return (
    <Page title={t.challenge.from(nameOf(sender))} class="narrow received">
      <p>
        {[
          describeTerms(clock, props.challenge),
          rated && `${t.players.boards.rating} ${ratingOf(sender)}`,
          side &&
            (opening === 'swap2' ? t.swap2.youAre[opponent(side)] : t.challenge.youPlay(sideName(opponent(side)))),
        ]
          .filter(Boolean)
          .join(' · ')}
      </p>
      <Answer {...props} />
      {daysPerMove &&
        (rated ? <p class="muted">{opening === 'swap2' ? t.rules.fairTurns : t.slow.ratedSides}</p> : <GuestWarning />)}
      <p class="muted">
        {t.learn.goal} {daysPerMove ? t.slow.about : t.challenge.liveCost}
      </p>
      <a class="link" href={pathOfLesson(hasOtherRules ? 'tournament-rules' : 'rules')}>
        {hasOtherRules ? t.rules.tournament : t.learn.rules}
      </a>
    </Page>
  );
}
