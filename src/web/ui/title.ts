import { effect, signal } from '@preact/signals';

export const pageTitle = signal('');
/** A prefix of the document's title, such as "Your turn", for a player who is in another tab. */
export const titleAlert = signal('');

effect(() => {
  if (pageTitle.value) document.title = [titleAlert.value, pageTitle.value, 'Senk'].filter(Boolean).join(' · ');
});
