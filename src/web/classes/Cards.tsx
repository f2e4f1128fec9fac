import type { Card } from '../../protocol/classes.ts';
import { PAGES } from '../../protocol/pages.ts';
import { schoolMessages } from '../messages/school.ts';
import { QrCode } from '../online/QrCode.tsx';
import { useSharedOrigin } from '../tournaments/origin.ts';
import { Page } from '../ui/Page.tsx';

export interface NewCards {
  readonly cards: readonly Card[];
  /** Names that the class had already. */
  readonly skipped: number;
}

/** After the `#`, which a browser sends to no server. */
const linkOf = ({ name, password }: Card): string => `${PAGES.join}#${new URLSearchParams({ n: name, p: password })}`;

export function Cards({ cards, skipped, onDone }: NewCards & { onDone(): void }) {
  const { classes: t, tournaments, account, settings } = schoolMessages();
  const { origin, isUnreachable } = useSharedOrigin();
  return (
    <Page title={t.cards} class="school">
      <div class="stack screen-only">
        <p>
          {cards.length > 0 && t.cardsOnce} {skipped > 0 && <b>{t.skipped(skipped)}</b>}
        </p>
        {isUnreachable && <p class="error">{tournaments.noNetwork}</p>}
        <div class="pair">
          {cards.length > 0 && (
            <button type="button" class="button primary" onClick={() => print()}>
              {tournaments.print}
            </button>
          )}
          <button type="button" class="button" onClick={onDone}>
            {settings.done}
          </button>
        </div>
      </div>
      <ul class="sign-in-cards">
        {cards.map((card) => (
          <li key={card.playerId} class="card">
            <QrCode text={origin + linkOf(card)} />
            <div>
              <b dir="auto">{card.realName}</b>
              <dl>
                <dt>{account.name}</dt>
                <dd>{card.name}</dd>
                <dt>{account.password}</dt>
                <dd>{card.password}</dd>
              </dl>
              <small>
                {t.cardHint} {origin + PAGES.account}
              </small>
            </div>
          </li>
        ))}
      </ul>
    </Page>
  );
}
