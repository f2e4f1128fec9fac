interface Props {
  label: string;
  hint?: string | undefined;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export function Toggle({ label, hint, isOn, onChange }: Props) {
  return (
    <label class="toggle">
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
      <input type="checkbox" checked={isOn} onChange={() => onChange(!isOn)} />
    </label>
  );
}
