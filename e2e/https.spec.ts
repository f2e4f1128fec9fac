import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { createServer } from 'node:tls';
import { expect, test } from './fixtures.ts';
import { bySide, playBoth } from './online.ts';

test('behind an HTTPS proxy, two players are paired and play, with a Secure cookie', async ({ phone, site }) => {
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -';
  const pem = execFileSync('openssl', request.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] });
  const proxy = createServer({ key: pem, cert: pem }, (client) => {
    const upstream = connect(Number(new URL(site.url).port), '127.0.0.1').on('error', () => client.destroy());
    client
      .on('error', () => upstream.destroy())
      .pipe(upstream)
      .pipe(client);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const options = { baseURL: `https://127.0.0.1:${proxy.address().port}`, ignoreHTTPSErrors: true };
  const pages = [await phone(options), await phone(options)];
  for (const page of pages) {
    await page.goto('/play/online');
    await page.getByRole('button', { name: /^5\+3/ }).click();
  }
  await playBoth(...(await bySide(...pages)), 'h8i9');
  expect(await pages[0].context().cookies()).toMatchObject([{ secure: true, httpOnly: true, sameSite: 'Lax' }]);
  proxy.close();
});
