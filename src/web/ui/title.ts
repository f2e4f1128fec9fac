import { effect, signal } from '@preact/signals';

export const pageTitle = signal('');
/** A prefix of the document's title, such as "Your turn", for a player who is in another tab. */
export const titleAlert = signal('');
/** The slow games in which it is the player's turn. */
export const titleCount = signal(0);

effect(() => {
  const count = titleCount.value > 0 ? `(${titleCount.value}) ` : '';
  if (pageTitle.value) document.title = count + [titleAlert.value, pageTitle.value, 'Senk'].filter(Boolean).join(' · ');
});
