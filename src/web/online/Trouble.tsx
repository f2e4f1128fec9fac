import './online.css';
import { words } from '../messages/language.ts';
import { describeFailure, type Failure, type Loaded } from './api.ts';

export function Trouble({ failure }: { failure: Failure['code'] | undefined }) {
  return failure ? (
    <p class="trouble" role="alert">
      {describeFailure(failure)}
    </p>
  ) : null;
}

/** Stands in for what has not arrived. */
export function Pending({ failure, reload }: Omit<Loaded<unknown>, 'value'>) {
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
