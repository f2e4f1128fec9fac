import { useEffect, useState } from 'preact/hooks';
import { makeSgf } from '../../notation/sgf.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Icon } from '../ui/Icon.tsx';
import { restore } from './saved-boards.ts';
import { type Analysis, analysisAt } from './state.ts';
import { deleteStudy, listStudies, MAX_NAME, type Study, saveStudy } from './studies.ts';

interface Props {
  analysis: Analysis;
  /** That of the study on the board, if it is one. */
  name: string;
  onSaved(name: string): void;
  onOpen(analysis: Analysis, name: string): void;
}

interface Question {
  readonly text: string;
  readonly answer: string;
  run(): Promise<unknown>;
}

export function StudiesPanel({ analysis, name: ownName, onSaved, onOpen }: Props) {
  const t = analysisMessages();
  const [studies, setStudies] = useState<readonly Study[]>();
  const [name, setName] = useState(ownName);
  const [question, setQuestion] = useState<Question>();
  const [news, setNews] = useState<{ text: string; tree?: Analysis['tree'] }>();
  const attempt = (work: () => Promise<unknown>) => {
    setQuestion(undefined);
    setNews(undefined);
    Promise.resolve()
      .then(work)
      .then(listStudies)
      .then(setStudies, (error: Error | null) =>
        setNews({ text: t.studies[error?.name === 'QuotaExceededError' ? 'full' : 'blocked'] }),
      );
  };
  useEffect(() => attempt(async () => {}), []);

  const save = async (as: string, replaces = false): Promise<void> => {
    if (!(await saveStudy(as, makeSgf(analysis.tree), replaces)))
      return setQuestion({ text: t.studies.askReplace(as), answer: t.studies.replace, run: () => save(as, true) });
    setNews({ text: t.studies.saved(as), tree: analysis.tree });
    onSaved(as);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    attempt(() => save(name.normalize().trim()));
  };
  const open = ({ name: chosen, sgf = '' }: Study) => {
    const tree = restore({ sgf })?.tree;
    if (tree) onOpen(analysisAt(tree, []), chosen);
    else setNews({ text: t.studies.unreadable });
  };
  const askToDelete = (chosen: string) =>
    setQuestion({ text: t.studies.askDelete(chosen), answer: t.study.delete, run: () => deleteStudy(chosen) });

  if (question) {
    return (
      <>
        <p class="comment" role="alert">
          {question.text}
        </p>
        <div class="pair">
          <button type="button" class="button primary" onClick={() => attempt(question.run)}>
            {question.answer}
          </button>
          <button type="button" class="button" data-dismisses onClick={() => setQuestion(undefined)}>
            {t.play.cancel}
          </button>
        </div>
      </>
    );
  }
  return (
    <>
      <form class="save-study" onSubmit={submit}>
        <label class="form-field">
          {t.studies.name}
          <input
            type="text"
            required
            pattern=".*\S.*"
            maxLength={MAX_NAME}
            value={name}
            onInput={({ currentTarget }) => setName(currentTarget.value)}
          />
        </label>
        <button type="submit" class="button primary">
          {t.studies.save}
        </button>
      </form>
      {news && (news.tree ?? analysis.tree) === analysis.tree && (
        <p class={news.tree ? 'comment' : 'error'} role="alert">
          {news.text}
        </p>
      )}
      {!!studies?.length && (
        <ul class="card games studies">
          {studies.map((study) => (
            <li key={study.name}>
              <button type="button" onClick={() => open(study)}>
                <span>
                  <b>{study.name}</b> <small>{t.date(new Date(study.savedAt))}</small>
                </span>
              </button>
              <button type="button" aria-label={t.studies.delete(study.name)} onClick={() => askToDelete(study.name)}>
                <Icon name="close" />
              </button>
            </li>
          ))}
        </ul>
      )}
      <p class="muted">{t.studies.about}</p>
    </>
  );
}
