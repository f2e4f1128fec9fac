import { useLocation } from 'preact-iso';
import { pathTo } from '../../protocol/pages.ts';
import { schoolMessages } from '../messages/school.ts';

export function CodeForm() {
  const t = schoolMessages().joining;
  const { route } = useLocation();
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const code = String(new FormData(event.currentTarget as HTMLFormElement).get('code')).replace(/[^a-z0-9]/gi, '');
    if (code) route(pathTo('code', code));
  };
  return (
    <form class="pair code-form" onSubmit={submit}>
      <label class="form-field">
        {t.code}
        <input
          type="text"
          name="code"
          maxLength={20}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          required
        />
      </label>
      <button type="submit" class="button">
        {t.go}
      </button>
    </form>
  );
}
