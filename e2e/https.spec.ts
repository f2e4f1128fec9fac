import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from './fixtures.ts';
import { NGINX, startNginx } from './nginx.ts';
import { bySide, playBoth } from './online.ts';

test.use({ serviceWorkers: 'allow' });

test.use({ env: { SENK_TRUST_PROXY: '127.0.0.1' }, ignoreHTTPSErrors: true });
test.skip(!NGINX && process.env.CI !== 'true', 'nginx was not found. On Debian: apt-get install nginx');

test('behind nginx with HTTPS, two players are paired and play, with a Secure cookie', async ({ phone, site }) => {
  const nginx = await startNginx(site.url);
  try {
    const options = { baseURL: nginx.url, ignoreHTTPSErrors: true };
    const pages = [await phone(options), await phone(options)];
    for (const page of pages) {
      await page.goto('/play/online');
      await page.getByRole('button', { name: /^5\+3/ }).click();
    }
    await playBoth(...(await bySide(...pages)), 'h8i9');
    expect(await pages[0].context().cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: 'Lax' }]);
  } finally {
    await nginx.stop();
  }
});

test('in a rolling upgrade, a file that one version lacks comes from the other', async ({ request, site }) => {
  const other = createServer((_request, response) => response.writeHead(404).end()).listen(0, '127.0.0.1');
  await once(other, 'listening');
  const nginx = await startNginx(`http://127.0.0.1:${other.address().port}`, site.url);
  try {
    const [script] = /\/assets\/[^"]+\.js/.exec(await (await request.get(site.url)).text());
    for (let turn = 0; turn < 3; turn++) expect((await request.get(nginx.url + script)).status()).toBe(200);
  } finally {
    await nginx.stop();
    other.close();
  }
});
