import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { useRerender } from './rerender.ts';

interface Props<Value> {
  label: string;
  showLabel?: boolean;
  value: Value;
  options: readonly { value: Value; label: ComponentChildren; hint?: string }[];
  onChoose(value: NoInfer<Value>): void;
}

/** Radio buttons, drawn as one row of segments. */
export function RadioGroup<Value extends string>({ label, showLabel, value, options, onChoose }: Props<Value>) {
  const name = useId();
  // The browser checks a button by itself. Rendering again undoes that if `value` did not follow.
  const rerender = useRerender();
  const choose = (chosen: Value) => {
    onChoose(chosen);
    rerender();
  };
  return (
    <fieldset class="choice">
      <legend class={showLabel ? '' : 'visually-hidden'}>{label}</legend>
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
