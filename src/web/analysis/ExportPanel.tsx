import { lineOf } from '../../notation/game-tree.ts';
import { makeUrl } from '../../notation/url.ts';
import { fileNameOf, writeGame } from '../../notation/write.ts';
import { PAGES } from '../../protocol/pages.ts';
import { drawBoard } from '../board/image.ts';
import { theme } from '../board/theme.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Share } from '../ui/Share.tsx';
import { save } from '../ui/save.ts';
import { type Analysis, pathOf } from './state.ts';

export function ExportPanel({ analysis }: { analysis: Analysis }) {
  const t = analysisMessages().files;
  const { tree, line } = analysis;
  const shown = { ...tree, next: lineOf(line) };
  // An address with nothing after its `#` would open the reader's own last board.
  const link = makeUrl(tree, pathOf(analysis)) || `&size=${tree.start.size}`;
  const pos = writeGame(shown, 'pos');
  const files = [
    ['sgf', 'SGF', tree],
    ['psq', '.psq', pos && shown],
  ] as const;
  const savePicture = async () =>
    save(fileNameOf(tree, 'png'), await drawBoard(tree.start, pathOf(analysis), theme.value));
  return (
    <>
      {!IS_SINGLE_FILE && (
        <Share
          url={`${location.origin}${PAGES.analysis}#${link}`}
          label={t.link}
          text={analysisMessages().home.title}
        />
      )}
      {pos && (
        <label class="form-field">
          {t.pos}
          <input type="text" readOnly value={pos.text.trim()} onFocus={({ currentTarget }) => currentTarget.select()} />
        </label>
      )}
      <div class="pair">
        {files.map(
          ([format, label, game]) =>
            game && (
              <button
                key={label}
                type="button"
                class="button"
                onClick={() => save(fileNameOf(tree, format), writeGame(game, format)?.text ?? '')}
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
