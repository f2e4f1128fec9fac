// A push service on loopback, and the devices behind it. It checks and decrypts by RFC 8292 and RFC 8291, with Node's
// own cryptography, so that it shares no code with the sender.

import { execFileSync } from 'node:child_process';
import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';

function decrypt(body, ecdh, auth) {
  const derive = (secret, salt, info, length) => Buffer.from(hkdfSync('sha256', secret, salt, info, length));
  const [salt, senderKey] = [body.subarray(0, 16), body.subarray(21, 21 + body[20])];
  const info = Buffer.concat([Buffer.from('WebPush: info\0'), ecdh.getPublicKey(), senderKey]);
  const secret = derive(ecdh.computeSecret(senderKey), auth, info, 32);
  const key = derive(secret, salt, 'Content-Encoding: aes128gcm\0', 16);
  const cipher = createDecipheriv('aes-128-gcm', key, derive(secret, salt, 'Content-Encoding: nonce\0', 12));
  cipher.setAuthTag(body.subarray(-16));
  const padded = Buffer.concat([cipher.update(body.subarray(21 + body[20], -16)), cipher.final()]);
  return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)));
}

function readVapid(authorization) {
  const [, signed, claims, signature, publicKey] = /^vapid t=([\w-]+\.([\w-]+))\.([\w-]+), k=(\S+)$/.exec(
    authorization,
  );
  const point = Buffer.from(publicKey, 'base64url');
  const [x, y] = [1, 33].map((from) => point.toString('base64url', from, from + 32));
  const key = createPublicKey({ format: 'jwk', key: { kty: 'EC', crv: 'P-256', x, y } });
  const isSigned = verify('sha256', signed, { key, dsaEncoding: 'ieee-p1363' }, Buffer.from(signature, 'base64url'));
  return { isSigned, publicKey, ...JSON.parse(Buffer.from(claims, 'base64url')) };
}

/** `env` makes a server trust it. */
export async function startPushService(folder) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=push -keyout key -out cert';
  execFileSync('openssl', [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1'], {
    cwd: folder,
    stdio: 'ignore',
  });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
  const receivers = new Map();
  const server = createServer({ key, cert }, async (incoming, response) => {
    const [status, headers] = receivers.get(incoming.url)(incoming.headers, await buffer(incoming));
    response.writeHead(status, headers).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  return {
    origin: `https://${host}`,
    env: { SENK_PUSH_HOSTS: host, NODE_EXTRA_CA_CERTS: join(folder, 'cert') },
    /** The service gives the `answers` in turn, each a status and headers, and after them 201. */
    addDevice(...answers) {
      const [ecdh, auth, path] = [createECDH('prime256v1'), randomBytes(16), `/${receivers.size}`];
      const keys = { p256dh: ecdh.generateKeys('base64url'), auth: auth.toString('base64url') };
      const received = [];
      receivers.set(path, (headers, body) => {
        received.push({ ...decrypt(body, ecdh, auth), vapid: readVapid(headers.authorization), headers });
        return answers.shift() ?? [201];
      });
      return { subscription: { endpoint: `https://${host}${path}`, keys }, received };
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
