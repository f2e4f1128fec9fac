import './analysis.css';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Turn } from '../../engine/review.ts';
import type { Read } from '../../notation/game-tree.ts';
import type { Point } from '../../rules/board.ts';
import { useAnswer } from '../engine/use-engine.ts';
import { words } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { Page } from '../ui/Page.tsx';
import { Annotations } from './Annotations.tsx';
import { describeFault, describeOmission } from './descriptions.ts';
import { Exploring } from './Explorer.tsx';
import { ExportPanel } from './ExportPanel.tsx';
import { EncodingChoice, OpenPanel } from './OpenPanel.tsx';
import { Retry } from './Retry.tsx';
import { ReviewPanel } from './ReviewPanel.tsx';
import { SetUp } from './SetUp.tsx';
import { type ChosenFile, readSource, type Source, useDropAndPaste } from './sources.ts';
import { deleting, emptyStudy, pathOf, playing, positionOf, type Study, studyAt } from './state.ts';
import { useBoard } from './use-analysis.ts';
import { Variations } from './Variations.tsx';

type Mode = { name: 'explore' | 'open' | 'export' | 'set-up' } | { name: 'retry'; turn: Turn };
const EXPLORE: Mode = { name: 'explore' };

/** What a reader refused or left out. */
function Remarks({ read }: { read: Read }) {
  const box = useRef<HTMLParagraphElement>(null);
  const omissions = read.omissions.map(describeOmission);
  const text = (read.ok ? omissions : [describeFault(read), ...omissions, words().files.kept]).join(' ');
  useEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), [read]);
  return text ? (
    <p ref={box} class={read.ok ? 'trouble mild' : 'trouble'} role="alert">
      {text}
    </p>
  ) : null;
}

export function AnalysisPage() {
  const t = words();
  const [mode, setMode] = useState(EXPLORE);
  const [chosen, setChosen] = useState<ChosenFile | undefined>(undefined);
  const { study, read, reviewed, change, replace, refuse, setReviewed, isUndo, earlier, later } = useBoard(() =>
    setMode(EXPLORE),
  );
  const { record } = study;
  const review = useAnswer('review', reviewed && { position: record.start, moves: reviewed });
  const open = async (source: Source) => {
    const opened = await readSource(source);
    setChosen(typeof source === 'string' ? undefined : source);
    if (opened.ok) replace(studyAt(opened.record), { read: opened });
    else refuse(opened);
  };
  useDropAndPaste(open);

  const path = pathOf(study);
  const gamePly = reviewed && path.every((point, ply) => point === reviewed[ply]) ? study.ply : undefined;
  /** The board at a move of the reviewed game, which comes back if it was deleted. */
  const inGame = (ply: number): Study => ({ ...playing({ ...study, ply: 0 }, reviewed ?? []), ply });
  const panel = (name: 'open' | 'export', label: string, icon: 'open' | 'share'): Command => ({
    label,
    icon,
    pressed: mode.name === name,
    run: () => setMode(mode.name === name ? EXPLORE : { name }),
  });

  function content() {
    if (mode.name === 'set-up') {
      return (
        <SetUp
          from={positionOf(study)}
          onLeave={(start) => (start ? replace(studyAt({ start, next: [], names: {} })) : setMode(EXPLORE))}
        />
      );
    }
    if (mode.name === 'retry' && reviewed) {
      const { turn } = mode;
      const leave = (move: Point | undefined) => {
        change(move === undefined ? inGame(turn.ply + 1) : playing(inGame(turn.ply), [move]));
        setMode(EXPLORE);
      };
      return (
        <Retry
          start={record.start}
          moves={reviewed}
          turn={turn}
          was={review.answer?.ratings[turn.ply]}
          onLeave={leave}
        />
      );
    }
    const retry = (turn: Turn) => {
      setMode({ name: 'retry', turn });
      scrollTo(0, 0);
    };
    const reviewPanel = review.hasFailed ? (
      <button type="button" class="button" onClick={review.retry}>
        {t.analysis.failed} {t.computer.retry}
      </button>
    ) : (
      reviewed && (
        <ReviewPanel
          record={record}
          moves={reviewed}
          review={review.answer}
          ply={gamePly}
          onView={(ply) => change(inGame(ply))}
          onRetry={retry}
        />
      )
    );
    const steps: Command[] = [];
    if (earlier) steps.push({ label: isUndo ? t.analysis.undo : t.analysis.earlier, icon: 'undo', run: earlier });
    if (later) steps.push({ label: t.analysis.later, icon: 'next', run: later });
    const isEncodingAsked =
      mode.name === 'open' ||
      (read && (chosen?.encoding !== undefined || read.omissions.some(({ kind }) => kind === 'encoding')));
    return (
      <Exploring
        study={study}
        onChange={change}
        isBusy={Boolean(reviewed) && !review.isDone && !review.hasFailed}
        turn={review.answer?.turns?.find(({ ply }) => ply + 1 === gamePly)}
        review={reviewPanel}
        reviewCommand={{
          label: t.review.title,
          icon: 'chart',
          pressed: Boolean(reviewed),
          run: () => setReviewed(reviewed ? undefined : study.line),
        }}
      >
        <Actions
          commands={[
            { label: t.analysis.setUp, icon: 'pen', run: () => setMode({ name: 'set-up' }) },
            { label: t.analysis.clear, icon: 'plus', run: () => replace(emptyStudy()) },
            panel('open', t.files.open, 'open'),
            panel('export', t.files.export, 'share'),
          ]}
        />
        {steps.length > 0 && <Actions commands={steps} />}
        {read && <Remarks read={read} />}
        {chosen && isEncodingAsked && <EncodingChoice chosen={chosen} onOpen={open} />}
        {mode.name === 'open' && <OpenPanel onOpen={open} />}
        {mode.name === 'export' && <ExportPanel study={study} />}
        <Annotations study={study} />
        <Variations study={study} onChange={change} onDelete={() => replace(deleting(study), { reviewed })} />
      </Exploring>
    );
  }

  return (
    <Page title={reviewed ? t.review.title : t.analysis.title} hideTitle class="study analysis">
      {content()}
    </Page>
  );
}
