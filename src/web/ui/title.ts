import { effect, signal } from '@preact/signals';

export const pageTitle = signal('');
/** What calls the player back from another tab, such as their turn. */
export const titleAlert = signal('');

effect(() => {
  if (pageTitle.value) document.title = [titleAlert.value, pageTitle.value, 'Senk'].filter(Boolean).join(' · ');
});
