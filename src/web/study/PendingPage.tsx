import { words } from '../messages/language.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';

/** Stands in for a page whose code or data has not arrived. */
export function Waiting({ hasFailed, retry }: { hasFailed: boolean; retry(): void }) {
  return (
    <Page title={hasFailed ? 'Senk' : words().online.loading} hideTitle class="narrow">
      <Pending failure={hasFailed ? 'offline' : undefined} reload={retry} />
    </Page>
  );
}
