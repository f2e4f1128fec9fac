import { useEffect, useRef } from 'preact/hooks';
import { lineOf } from '../../notation/game-tree.ts';
import { makeUrl } from '../../notation/url.ts';
import { fileNameOf, writeGame } from '../../notation/write.ts';
import { PAGES } from '../../protocol/pages.ts';
import { drawBoard } from '../board/image.ts';
import { theme } from '../board/theme.ts';
import { messages } from '../messages/language.ts';
import { Share } from '../ui/Share.tsx';
import { save } from '../ui/save.ts';
import { type Analysis, pathOf } from './state.ts';

export function ExportPanel({ analysis }: { analysis: Analysis }) {
  const t = messages().files;
  const { tree, line } = analysis;
  const shown = { ...tree, next: lineOf(line) };
  // An address with nothing after its `#` would open the reader's own last board.
  const link = makeUrl(tree, pathOf(analysis)) || `&size=${tree.start.size}`;
  const pos = writeGame(shown, 'pos');
  const files = [
    ['sgf', 'SGF', writeGame(tree, 'sgf')],
    ['psq', '.psq', writeGame(shown, 'psq')],
  ] as const;
  const savePicture = async () =>
    save(fileNameOf(tree, 'png'), await drawBoard(tree.start, pathOf(analysis), theme.value));
  const lastRow = useRef<HTMLDivElement>(null);
  useEffect(() => lastRow.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <>
      <Share url={`${location.origin}${PAGES.analysis}#${link}`} label={t.link} text={messages().home.title} />
      {pos && (
        <label class="form-field">
          {t.pos}
          <input type="text" readOnly value={pos.text.trim()} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
      )}
      <div class="pair" ref={lastRow}>
        {files.map(
          ([extension, label, written]) =>
            written && (
              <button
                key={label}
                type="button"
                class="button"
                onClick={() => save(fileNameOf(tree, extension), written.text)}
              >
                {label}
              </button>
            ),
        )}
        <button type="button" class="button" onClick={savePicture}>
          {t.picture}
        </button>
      </div>
      {(pos?.losses.length ?? 1) > 0 && <p class="muted">{t.lossy}</p>}
    </>
  );
}
