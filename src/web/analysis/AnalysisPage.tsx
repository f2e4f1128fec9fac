import './analysis.css';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { TurningPoint } from '../../engine/review.ts';
import type { ReadResult } from '../../notation/game-tree.ts';
import type { Point } from '../../rules/board.ts';
import { useEngine } from '../engine/use-engine.ts';
import { messages } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { Page } from '../ui/Page.tsx';
import { Annotations } from './Annotations.tsx';
import { describeFault, describeOmission } from './descriptions.ts';
import { Explorer } from './Explorer.tsx';
import { ExportPanel } from './ExportPanel.tsx';
import { EncodingPicker, OpenPanel } from './OpenPanel.tsx';
import { Retry } from './Retry.tsx';
import { ReviewPanel } from './ReviewPanel.tsx';
import { SetUp } from './SetUp.tsx';
import { type ChosenFile, readSource, type Source, useDropAndPaste } from './sources.ts';
import { type Analysis, analysisAt, deleteLastMove, emptyAnalysis, pathOf, playMoves, positionOf } from './state.ts';
import { useAnalysis } from './use-analysis.ts';
import { Variations } from './Variations.tsx';

type Mode = { name: 'explore' | 'open' | 'export' | 'set-up' } | { name: 'retry'; turningPoint: TurningPoint };
const EXPLORE: Mode = { name: 'explore' };

/** What the file reader refused or left out. */
function ReadProblems({ read }: { read: ReadResult }) {
  const box = useRef<HTMLParagraphElement>(null);
  const omissions = read.omissions.map(describeOmission);
  const text = (read.ok ? omissions : [describeFault(read), ...omissions, messages().files.kept]).join(' ');
  useEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), [read]);
  return text ? (
    <p ref={box} class={read.ok ? 'error warning' : 'error'} role="alert">
      {text}
    </p>
  ) : null;
}

export function AnalysisPage() {
  const t = messages();
  const [mode, setMode] = useState(EXPLORE);
  const [chosen, setChosen] = useState<ChosenFile | undefined>(undefined);
  const { analysis, read, reviewed, change, replace, refuse, setReviewed, isUndo, earlier, later } = useAnalysis(() =>
    setMode(EXPLORE),
  );
  const { tree } = analysis;
  const review = useEngine('review', reviewed && { position: tree.start, moves: reviewed });
  const open = async (source: Source) => {
    const opened = await readSource(source);
    setChosen(typeof source === 'string' ? undefined : source);
    if (opened.ok) replace(analysisAt(opened.tree), { read: opened });
    else refuse(opened);
  };
  useDropAndPaste(open);

  const path = pathOf(analysis);
  const gamePly = reviewed && path.every((point, ply) => point === reviewed[ply]) ? analysis.ply : undefined;
  /** The board at a move of the reviewed game, which comes back if it was deleted. */
  const inGame = (ply: number): Analysis => ({ ...playMoves({ ...analysis, ply: 0 }, reviewed ?? []), ply });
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
          from={positionOf(analysis)}
          onLeave={(start) => (start ? replace(analysisAt({ start, next: [], names: {} })) : setMode(EXPLORE))}
        />
      );
    }
    if (mode.name === 'retry' && reviewed) {
      const { turningPoint } = mode;
      const leave = (move: Point | undefined) => {
        change(move === undefined ? inGame(turningPoint.ply + 1) : playMoves(inGame(turningPoint.ply), [move]));
        setMode(EXPLORE);
      };
      return (
        <Retry
          start={tree.start}
          moves={reviewed}
          turningPoint={turningPoint}
          previousEvaluation={review.result?.evaluations[turningPoint.ply]}
          onLeave={leave}
        />
      );
    }
    const retry = (turningPoint: TurningPoint) => {
      setMode({ name: 'retry', turningPoint });
      scrollTo(0, 0);
    };
    const reviewPanel = review.hasFailed ? (
      <button type="button" class="button" onClick={review.retry}>
        {t.analysis.failed} {t.computer.retry}
      </button>
    ) : (
      reviewed && (
        <ReviewPanel
          tree={tree}
          moves={reviewed}
          review={review.result}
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
      <Explorer
        analysis={analysis}
        onChange={change}
        isBusy={Boolean(reviewed) && !review.isDone && !review.hasFailed}
        turningPoint={review.result?.turningPoints?.find(({ ply }) => ply + 1 === gamePly)}
        review={reviewPanel}
        reviewCommand={{
          label: t.review.title,
          icon: 'chart',
          pressed: Boolean(reviewed),
          run: () => setReviewed(reviewed ? undefined : analysis.line),
        }}
      >
        <Actions
          commands={[
            { label: t.analysis.setUp, icon: 'pen', run: () => setMode({ name: 'set-up' }) },
            { label: t.analysis.clear, icon: 'plus', run: () => replace(emptyAnalysis()) },
            panel('open', t.files.open, 'open'),
            panel('export', t.files.export, 'share'),
          ]}
        />
        {steps.length > 0 && <Actions commands={steps} />}
        {read && <ReadProblems read={read} />}
        {chosen && isEncodingAsked && <EncodingPicker chosen={chosen} onOpen={open} />}
        {mode.name === 'open' && <OpenPanel onOpen={open} />}
        {mode.name === 'export' && <ExportPanel analysis={analysis} />}
        <Annotations analysis={analysis} />
        <Variations
          analysis={analysis}
          onChange={change}
          onDelete={() => replace(deleteLastMove(analysis), { reviewed })}
        />
      </Explorer>
    );
  }

  return (
    <Page title={reviewed ? t.review.title : t.analysis.title} hideTitle class="study analysis">
      {content()}
    </Page>
  );
}
