import { useState } from 'preact/hooks';
import { Diagram } from '../board/Diagram.tsx';
import { noted, numbered, pictureAfter } from '../board/view.ts';
import { Icon } from '../ui/Icon.tsx';
import type { Diagram as Steps } from './diagrams.ts';
import { type Lessons, movesTo, pointsOn, startOf } from './lessons.ts';

interface Props {
  diagram: Steps;
  captions: readonly string[];
  words: Lessons['words'];
}

function Board({ diagram, step, label }: { diagram: Steps; step: number; label: string }) {
  const moves = movesTo(diagram, step);
  const { blocks, fives } = diagram.steps[step] ?? {};
  const notes = { ...numbered(moves), ...noted(pointsOn(blocks ?? fives), 'ring') };
  return <Diagram {...pictureAfter(startOf(diagram), moves)} notes={notes} coordinates label={label} />;
}

/** For a page without scripts: the last step, with the moves numbered, and every caption. */
export function StillFigure({ diagram, captions }: Props) {
  return (
    <figure>
      <Board diagram={diagram} step={captions.length - 1} label={captions.join(' ')} />
      <figcaption>{captions.join(' ')}</figcaption>
    </figure>
  );
}

export function SteppedFigure({ diagram, captions, words }: Props) {
  const [step, setStep] = useState(0);
  const stepper = (icon: 'previous' | 'next', label: string, target: number) => (
    <button
      data-repeats
      type="button"
      class={icon === 'next' && target in captions ? 'button primary' : 'button'}
      aria-label={label}
      aria-disabled={!(target in captions)}
      onClick={() => target in captions && setStep(target)}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <figure>
      <Board diagram={diagram} step={step} label={captions[step] ?? ''} />
      <div class="stepper">
        {stepper('previous', words.back, step - 1)}
        <small>
          {step + 1} / {captions.length}
        </small>
        {stepper('next', words.forward, step + 1)}
      </div>
      <figcaption aria-live="polite">{captions[step]}</figcaption>
    </figure>
  );
}
