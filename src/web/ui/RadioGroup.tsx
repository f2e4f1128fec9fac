import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { useRedraw } from './rerender.ts';

interface Props<Value> {
  label: string;
  showLabel?: boolean;
  value: Value;
  options: readonly { value: Value; label: ComponentChildren; hint?: string }[];
  onChoose(value: NoInfer<Value>): void;
}

/** Radio buttons, drawn as one row of segments. */
export function Choice<Value extends string>({ label, showLabel, value, options, onChoose }: Props<Value>) {
  const name = useId();
  // The browser checks a button by itself. Drawing again takes that back where the choice did not hold.
  const redraw = useRedraw();
  const choose = (chosen: Value) => {
    onChoose(chosen);
    redraw();
  };
  return (
    <fieldset class="choice">
      <legend class={showLabel ? '' : 'unseen'}>{label}</legend>
      <div>
        {options.map((option) => (
          <label key={option.value}>
            <input type="radio" name={name} checked={option.value === value} onChange={() => choose(option.value)} />
            <span class="segment">
              <span>{option.label}</span> {option.hint && <small>{option.hint}</small>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
