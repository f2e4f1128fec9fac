import { describeFailure, type FailureCode } from '../messages/failures.ts';
import { words } from '../messages/language.ts';

export function Trouble({ failure }: { failure: FailureCode | undefined }) {
  return failure ? (
    <p class="trouble" role="alert">
      {describeFailure(failure)}
    </p>
  ) : null;
}

/** Stands in for what has not arrived. */
export function Pending({ failure, reload }: { failure: FailureCode | undefined; reload(): void }) {
  if (!failure) return <p class="quiet">{words().online.loading}</p>;
  return (
    <>
      <Trouble failure={failure} />
      {failure !== 'not-found' && (
        <button type="button" class="button" onClick={reload}>
          {words().computer.retry}
        </button>
      )}
    </>
  );
}
