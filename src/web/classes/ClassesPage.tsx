import { useEffect } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { PAGES, pathTo } from '../../protocol/pages.ts';
import { Form } from '../api/Form.tsx';
import { request } from '../api/http.ts';
import { schoolMessages } from '../messages/school.ts';
import { isSignedIn, me, refreshMe } from '../session/session.ts';
import { CodeForm } from '../tournaments/CodeForm.tsx';
import { SignInLink } from '../tournaments/widgets.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Page } from '../ui/Page.tsx';

const linksTo = (page: 'class' | 'tournament', named: readonly { id: string; name: string }[] = []) =>
  named.map(({ id, name }) => (
    <a key={id} class="button" href={pathTo(page, id)}>
      <Icon name={page === 'class' ? 'friends' : 'cup'} />
      <bdi>{name}</bdi>
    </a>
  ));

/** For the home page of one who has a tournament or a class. */
export function HomeLinks() {
  const { tournaments, classes } = me.value ?? {};
  return (
    <>
      {linksTo('tournament', tournaments)}
      {linksTo('class', classes?.slice(0, 2))}
    </>
  );
}

export function ClassesPage() {
  const { classes: t, teachers, online } = schoolMessages();
  const { route } = useLocation();
  useEffect(() => void refreshMe(), []);
  const create = async (values: Record<string, unknown>) => {
    const { id } = await request<{ id: string }>('classes', values);
    void refreshMe();
    route(pathTo('class', id));
  };
  return (
    <Page title={online.classes} class="narrow school">
      {linksTo('class', me.value?.classes)}
      <CodeForm />
      {!me.value?.confined && (
        <>
          <h2>{t.make}</h2>
          <p class="muted">{t.about}</p>
          {isSignedIn() ? (
            <Form action={t.make} onSubmit={create}>
              <label class="form-field">
                {t.name}
                <input type="text" name="name" maxLength={60} autocomplete="off" required />
              </label>
            </Form>
          ) : (
            <SignInLink>{t.signIn}</SignInLink>
          )}
          <a class="button" href={PAGES.teachers}>
            <Icon name="book" />
            {teachers.title}
          </a>
        </>
      )}
    </Page>
  );
}
