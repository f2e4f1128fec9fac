import { messages } from '../messages/language.ts';
import { Pending } from '../ui/ErrorMessage.tsx';
import { Page } from '../ui/Page.tsx';

/** A placeholder for a page whose code or data has not arrived. */
export function PendingPage({ hasFailed, retry }: { hasFailed: boolean; retry(): void }) {
  return (
    <Page title={hasFailed ? 'Senk' : messages().online.loading} hideTitle class="narrow">
      <Pending failure={hasFailed ? 'offline' : undefined} reload={retry} />
    </Page>
  );
}
