/** A row of statistics, each under its label. */
export function Stats({ stats }: { stats: readonly (readonly [string, string])[] }) {
  return (
    <dl class="stats">
      {stats.map(([label, value]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
