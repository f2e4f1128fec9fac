import { describeFailure, type FailureCode } from '../messages/failures.ts';
import { messages } from '../messages/language.ts';

export function ErrorMessage({ failure }: { failure: FailureCode | undefined }) {
  return failure ? (
    <p class="error" role="alert">
      {describeFailure(failure)}
    </p>
  ) : null;
}

/** A placeholder for data that is loading, or the error and a retry button if it failed. */
export function Pending({ failure, reload }: { failure: FailureCode | undefined; reload(): void }) {
  if (!failure) return <p class="muted">{messages().online.loading}</p>;
  return (
    <>
      <ErrorMessage failure={failure} />
      {failure !== 'not-found' && (
        <button type="button" class="button" onClick={reload}>
          {messages().computer.retry}
        </button>
      )}
    </>
  );
}
