import './analysis.css';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Turn } from '../../engine/review.ts';
import { mainLine, type Read } from '../../notation/record.ts';
import type { Point } from '../../rules/board.ts';
import { useAnswer } from '../engine/answer.ts';
import { words } from '../messages/language.ts';
import { Actions, type Command } from '../play/Actions.tsx';
import { Page } from '../shell/Page.tsx';
import { emptyStudy, type Opened, readAddress, writeAddress } from './address.ts';
import { Exploring } from './Exploring.tsx';
import { ExportPanel } from './ExportPanel.tsx';
import { OpenPanel } from './OpenPanel.tsx';
import { useDropAndPaste } from './opening.ts';
import { Retry } from './Retry.tsx';
import { ReviewPanel } from './ReviewPanel.tsx';
import { SetUp } from './SetUp.tsx';
import { describeFault, describeOmission } from './sentences.ts';
import { pathOf, playing, positionOf, type Study, studyAt } from './study.ts';

type Mode = { name: 'explore' | 'open' | 'export' | 'set-up' } | { name: 'retry'; turn: Turn };
const EXPLORE: Mode = { name: 'explore' };

/** What a reader refused or left out. */
function Remarks({ fault, omissions = [] }: Omit<Opened, 'study'>) {
  const box = useRef<HTMLParagraphElement>(null);
  const text = fault ? `${describeFault(fault)} ${words().files.kept}` : omissions.map(describeOmission).join(' ');
  useEffect(() => box.current?.scrollIntoView({ block: 'nearest' }), [fault, text]);
  return text ? (
    <p ref={box} class={fault ? 'trouble' : 'trouble mild'} role="alert">
      {text}
    </p>
  ) : null;
}

export function AnalysisPage() {
  const t = words();
  const [{ study, ...remarks }, setOpened] = useState(() => readAddress(emptyStudy()));
  const { record } = study;
  const [mode, setMode] = useState(EXPLORE);
  const [reviewed, setReviewed] = useState<readonly Point[] | undefined>(() =>
    new URLSearchParams(location.search).has('review') ? mainLine(record.next) : undefined,
  );
  const review = useAnswer('review', reviewed && { position: record.start, moves: reviewed });
  const change = (next: Study) => setOpened({ study: next });
  const replace = (opened: Opened) => {
    setOpened(opened);
    if (opened.fault) return;
    setReviewed(undefined);
    setMode(EXPLORE);
  };
  const open = (read: Read) =>
    replace(read.ok ? { study: studyAt(read.record), omissions: read.omissions } : { study, fault: read });

  useDropAndPaste(open);
  useLayoutEffect(() => void (remarks.fault || writeAddress(study, Boolean(reviewed))), [study, reviewed]);
  useLayoutEffect(() => {
    const path = location.pathname;
    const follow = () => location.pathname === path && replace(readAddress(study));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  });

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
          onLeave={(start) => (start ? replace({ study: studyAt({ start, next: [], names: {} }) }) : setMode(EXPLORE))}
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
            panel('open', t.files.open, 'open'),
            panel('export', t.files.export, 'share'),
          ]}
        />
        <Remarks {...remarks} />
        {mode.name === 'open' && <OpenPanel onOpen={open} />}
        {mode.name === 'export' && <ExportPanel study={study} />}
      </Exploring>
    );
  }

  return (
    <Page title={reviewed ? t.review.title : t.analysis.title} hideTitle class="study analysis">
      {content()}
    </Page>
  );
}
