import { useState } from 'preact/hooks';
import { Diagram } from '../board/Diagram.tsx';
import { markersAt, moveNumbers, viewAfter } from '../board/view.ts';
import { Icon } from '../ui/Icon.tsx';
import type { Diagram as Steps } from './diagrams.ts';
import { type Lessons, movesTo, pointsOn, startOf } from './lessons.ts';

interface Props {
  diagram: Steps;
  captions: readonly string[];
  labels: Lessons['labels'];
}

function Board({ diagram, step, label }: { diagram: Steps; step: number; label: string }) {
  const moves = movesTo(diagram, step);
  const { blocks, fives } = diagram.steps[step] ?? {};
  const markers = { ...moveNumbers(moves), ...markersAt(pointsOn(blocks ?? fives), 'ring') };
  return <Diagram {...viewAfter(startOf(diagram), moves)} markers={markers} coordinates label={label} />;
}

/** For a page without scripts: the last step, with the moves numbered, and every caption. */
export function StaticFigure({ diagram, captions }: Props) {
  return (
    <figure>
      <Board diagram={diagram} step={captions.length - 1} label={captions.join(' ')} />
      <figcaption>{captions.join(' ')}</figcaption>
    </figure>
  );
}

export function SteppedFigure({ diagram, captions, labels }: Props) {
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
        {stepper('previous', labels.back, step - 1)}
        <small>
          {step + 1} / {captions.length}
        </small>
        {stepper('next', labels.forward, step + 1)}
      </div>
      <figcaption aria-live="polite">{captions[step]}</figcaption>
    </figure>
  );
}
