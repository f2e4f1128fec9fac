import { useMemo } from 'preact/hooks';
import { mainLine, type ReadResult } from '../../notation/game-tree.ts';
import type { GameFile } from '../../notation/read.ts';
import { SIDES } from '../../rules/board.ts';
import { sideName } from '../board/theme.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { useKeyedState } from '../ui/keyed-state.ts';
import { describeFault, describeResult } from './descriptions.ts';

const PAGE_SIZE = 20;

function Entry({ read, number }: { read: ReadResult; number: number }) {
  const t = analysisMessages();
  if (!read.ok) {
    return (
      <span>
        <b>{number}.</b> <small>{describeFault(read)}</small>
      </span>
    );
  }
  const { names, result, date, next } = read.tree;
  const players = names.x || names.o ? SIDES.map((side) => names[side] ?? sideName(side)).join(' – ') : '';
  const facts = [result && describeResult(result, names), date, t.moves(mainLine(next).length)];
  return (
    <span>
      <b>
        {number}. {players}
      </b>{' '}
      <small>{facts.filter(Boolean).join(' · ')}</small>
    </span>
  );
}

/** The games of a file, a page at a time, so that only those in view are read. */
export function FileGames({
  file,
  current,
  onOpen,
}: {
  file: GameFile;
  current: number | undefined;
  onOpen(game: number): void;
}) {
  const t = analysisMessages();
  const pages = Math.ceil(file.count / PAGE_SIZE);
  const [page = Math.floor((current ?? 0) / PAGE_SIZE), setPage] = useKeyedState<number>(file);
  const first = page * PAGE_SIZE;
  const reads = useMemo(
    () =>
      Array.from({ length: Math.min(PAGE_SIZE, file.count - first) }, (_, index) => file.read({ game: first + index })),
    [file, first],
  );
  return (
    <section class="file-games" aria-label={t.files.games(file.count)}>
      <div class="pair">
        <b>{t.files.games(file.count)}</b>
        {pages > 1 && (
          <label class="form-field">
            {t.files.page(pages)}
            <input
              type="number"
              min={1}
              max={pages}
              value={page + 1}
              onInput={({ currentTarget }) =>
                currentTarget.value && currentTarget.validity.valid && setPage(Number(currentTarget.value) - 1)
              }
            />
          </label>
        )}
      </div>
      <ul class="card games">
        {reads.map((read, index) => (
          <li key={first + index}>
            <button type="button" aria-current={first + index === current} onClick={() => onOpen(first + index)}>
              <Entry read={read} number={first + index + 1} />
            </button>
          </li>
        ))}
      </ul>
      {page + 1 < pages && (
        <button type="button" class="button" onClick={() => setPage(page + 1)}>
          {t.files.nextGames}
        </button>
      )}
    </section>
  );
}
