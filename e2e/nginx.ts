// Debian's nginx, with the configuration that the hosting page gives. Only its port, files and upstreams are changed.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { expect } from '@playwright/test';
import { freePort } from '../tools/programs/free-port.ts';

export const NGINX = [...process.env.PATH.split(delimiter), '/usr/sbin']
  .map((folder) => join(folder, 'nginx'))
  .find(existsSync);

/** Its first upstream is down, as in a rolling upgrade. */
export async function startNginx(...urls) {
  const folder = mkdtempSync(join(tmpdir(), 'senk-nginx-'));
  const [port, down] = [await freePort(), await freePort()];
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem';
  execFileSync('openssl', request.split(' '), { cwd: folder, stdio: 'ignore' });
  const upstreams = [`127.0.0.1:${down}`, ...urls.map((url) => new URL(url).host)];
  const site = /```nginx\n(.*?)```/s
    .exec(readFileSync('docs/hosting.md', 'utf8'))[1]
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replace('listen 80', `listen unix:${folder}/plain`)
    .replaceAll('/etc/letsencrypt/live/senk.example', folder)
    .replace(/server 127.0.0.1:3000(.*)/, (_, rest) => upstreams.map((host) => `server ${host}${rest}`).join(' '));
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const main = `daemon off; master_process off; pid pid; events {} http { access_log off; ${paths.join(' ')} ${site} }`;
  writeFileSync(join(folder, 'nginx.conf'), main);
  const nginx = spawn(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { stdio: 'inherit' });
  await expect(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect');
    socket.destroy();
  }).toPass({ timeout: 20_000 });
  return {
    url: `https://127.0.0.1:${port}`,
    async stop() {
      nginx.kill();
      await once(nginx, 'exit');
      rmSync(folder, { recursive: true });
    },
  };
}
