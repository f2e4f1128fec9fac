import { expect, test } from './fixtures.ts';
import { NGINX, startNginx } from './nginx.ts';
import { bySide, playBoth } from './online.ts';

test.use({ env: { SENK_TRUST_PROXY: '127.0.0.1' } });

test('behind nginx with HTTPS, two players are paired and play, with a Secure cookie', async ({ phone, site }) => {
  test.skip(!NGINX && process.env.CI !== 'true', 'nginx was not found. On Debian: apt-get install nginx');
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
