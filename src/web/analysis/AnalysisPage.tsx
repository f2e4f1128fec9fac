import './analysis.css';
import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { TurningPoint } from '../../engine/review.ts';
import { mainLine, type ReadResult } from '../../notation/game-tree.ts';
import { type GameFile, openText } from '../../notation/read.ts';
import type { Point } from '../../rules/board.ts';
import { openingPlies } from '../../rules/opening.ts';
import type { Rule } from '../../rules/ruleset.ts';
import { useEngine } from '../engine/use-engine.ts';
import { analysisMessages } from '../messages/analysis.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import type { IconName } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';
import { Annotations } from './Annotations.tsx';
import { BoardPanel } from './BoardPanel.tsx';
import { EditBar } from './EditBar.tsx';
import { Explorer } from './Explorer.tsx';
import { ExportPanel } from './ExportPanel.tsx';
import { FileGames } from './FileGames.tsx';
import { Notes } from './Notes.tsx';
import { EncodingPicker, OpenPanel } from './OpenPanel.tsx';
import { PlayPanel } from './PlayPanel.tsx';
import { ReadReport } from './ReadReport.tsx';
import { Retry } from './Retry.tsx';
import { ReviewPanel } from './ReviewPanel.tsx';
import { SetUp } from './SetUp.tsx';
import { StudiesPanel } from './StudiesPanel.tsx';
import { type ChosenFile, openSource, type Source, useDropAndPaste } from './sources.ts';
import { type Analysis, analysisAt, emptyAnalysis, pathOf, playMoves, positionOf } from './state.ts';
import { Tree } from './Tree.tsx';
import { useAnalysis } from './use-analysis.ts';

type PanelName = 'open' | 'export' | 'board' | 'play' | 'studies';
type Mode = { name: 'explore' | 'set-up' | 'notes' | PanelName } | { name: 'retry'; turningPoint: TurningPoint };
const EXPLORE: Mode = { name: 'explore' };

/** The file or text that was last opened. */
interface Opened {
  readonly file: GameFile;
  readonly chosen: ChosenFile | undefined;
  readonly isList: boolean;
  /** The one that was picked from its list. */
  readonly game: number | undefined;
}

/** A panel opens below its button, which on a phone may be out of sight. */
function Revealed({ children }: { children: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), []);
  return (
    <div class="panel" ref={box}>
      {children}
    </div>
  );
}

/** A game opens at its end, unless a link names a move. */
function analysisOf({ tree, ply }: ReadResult & { ok: true }): Analysis {
  return analysisAt(tree, mainLine(tree.next).slice(0, ply));
}

export function AnalysisPage() {
  const t = analysisMessages();
  const [mode, setMode] = useState(EXPLORE);
  const [opened, setOpened] = useState<Opened>();
  const [studyName, setStudyName] = useState('');
  const leaveBoard = () => {
    setMode(EXPLORE);
    setStudyName('');
    setOpened((old) => old && { ...old, game: undefined });
  };
  const board = useAnalysis(leaveBoard);
  const { analysis, read, link, reviewed, change, edit, replace, refuse, setReviewed, isUndo, earlier, later } = board;
  const { tree } = analysis;
  const review = useEngine(
    'review',
    reviewed && { position: tree.start, moves: reviewed, openingPlies: openingPlies({ choices: tree.choices ?? [] }) },
  );

  const show = (result: ReadResult) => (result.ok ? replace(analysisOf(result), result) : refuse(result));
  const readGame = (from: Opened, game: number | undefined, rule?: Rule) => {
    show(from.file.read({ game, rule }));
    setOpened({ ...from, game });
  };
  const open = async (source: Source, game?: number) => {
    const file = await openSource(source);
    const whole = file.read();
    const isList = whole.omissions.some(({ kind }) => kind === 'more-games' || kind === 'lines');
    const isJoined = whole.omissions.some(({ kind }) => kind === 'lines');
    const chosen = typeof source === 'string' ? undefined : source;
    show(game === undefined ? whole : file.read({ game }));
    setOpened({ file, chosen, isList, game: game ?? (isList && !isJoined ? 0 : undefined) });
  };
  useDropAndPaste(open);

  const path = pathOf(analysis);
  const gamePly = reviewed && path.every((point, ply) => point === reviewed[ply]) ? analysis.ply : undefined;
  /** The board at a move of the reviewed game, which comes back if it was deleted. */
  const inGame = (ply: number): Analysis => ({ ...playMoves({ ...analysis, ply: 0 }, reviewed ?? []), ply });
  const enterMode = (next: Mode) => {
    setMode(next);
    scrollTo(0, 0);
  };
  const toggle = (name: PanelName, label: string, icon: IconName): Command => ({
    label,
    icon,
    pressed: mode.name === name,
    run: () => setMode(mode.name === name ? EXPLORE : { name }),
  });
  const panels: Partial<Record<Mode['name'], () => ComponentChildren>> = {
    open: () => <OpenPanel onOpen={open} />,
    export: () => <ExportPanel analysis={analysis} />,
    board: () => <BoardPanel analysis={analysis} onEdit={(next, result) => edit(next, { read: result })} />,
    play: () => <PlayPanel analysis={analysis} />,
    studies: () => (
      <StudiesPanel
        analysis={analysis}
        name={studyName}
        onSaved={setStudyName}
        onOpen={(study, name) => {
          replace(study);
          setStudyName(name);
          scrollTo(0, 0);
        }}
      />
    ),
  };

  function content() {
    if (mode.name === 'set-up') {
      return (
        <SetUp
          from={positionOf(analysis)}
          onLeave={(start) => (start ? replace(analysisAt({ start, next: [], names: {} })) : setMode(EXPLORE))}
        />
      );
    }
    if (mode.name === 'notes') {
      const leave = (edited: Analysis | undefined) => {
        if (edited) edit(edited, { reviewed });
        setMode(EXPLORE);
      };
      return <Notes analysis={analysis} onLeave={leave} />;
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
          onRetry={(turningPoint) => enterMode({ name: 'retry', turningPoint })}
        />
      )
    );
    const steps: Command[] = [];
    if (earlier && !isUndo) steps.push({ label: t.study.earlier, icon: 'undo', run: earlier });
    if (later) steps.push({ label: t.study.later, icon: 'next', run: later });
    const isEncodingAsked =
      mode.name === 'open' ||
      (read && (opened?.chosen?.encoding !== undefined || read.omissions.some(({ kind }) => kind === 'encoding')));
    const readExact = () =>
      link === undefined
        ? opened && readGame(opened, opened.game, 'exact')
        : show(openText(link).read({ rule: 'exact' }));
    const panel = panels[mode.name];
    return (
      <Explorer
        analysis={analysis}
        onChange={change}
        isBusy={Boolean(reviewed) && !review.isDone && !review.hasFailed}
        turningPoint={review.result?.turningPoints?.find(({ ply }) => ply + 1 === gamePly)}
        above={
          <>
            {reviewPanel}
            <Tree analysis={analysis} onChange={change} />
            <EditBar
              analysis={analysis}
              onEdit={(next) => edit(next, { reviewed })}
              onUndo={isUndo ? earlier : undefined}
              onAnnotate={() => enterMode({ name: 'notes' })}
            />
            <Annotations
              analysis={analysis}
              isJustRead={read?.omissions.some(({ kind }) => kind === 'renju') === true}
            />
          </>
        }
        reviewCommand={{
          label: t.review.title,
          icon: 'chart',
          pressed: Boolean(reviewed),
          run: () => setReviewed(reviewed ? undefined : analysis.line),
        }}
      >
        <Actions
          commands={[
            { label: t.study.setUp, icon: 'pen', run: () => enterMode({ name: 'set-up' }) },
            { label: t.study.clear, icon: 'plus', run: () => replace(emptyAnalysis(tree.start)) },
            toggle('board', t.study.board, 'settings'),
            toggle('play', t.study.playFromHere, 'computer'),
          ]}
        />
        <Actions
          commands={[
            toggle('open', t.files.open, 'open'),
            toggle('export', t.files.export, 'share'),
            toggle('studies', t.studies.title, 'book'),
          ]}
        />
        {read && <ReadReport read={read} onReadExact={readExact} />}
        {opened?.chosen && isEncodingAsked && (
          <EncodingPicker chosen={opened.chosen} onOpen={(source) => open(source, opened.game)} />
        )}
        {panel && <Revealed key={mode.name}>{panel()}</Revealed>}
        {opened?.isList && !panel && (
          <Revealed>
            <FileGames file={opened.file} current={opened.game} onOpen={(game) => readGame(opened, game)} />
          </Revealed>
        )}
        {steps.length > 0 && <Actions commands={steps} />}
      </Explorer>
    );
  }

  return (
    <Page title={reviewed ? t.review.title : t.analysis.title} hideTitle class="study analysis">
      {content()}
    </Page>
  );
}
