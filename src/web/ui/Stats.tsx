/** A row of figures, each under its label. */
export function Figures({ figures }: { figures: readonly (readonly [string, string])[] }) {
  return (
    <dl class="standing">
      {figures.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
