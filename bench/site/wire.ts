// A program's side of the wire, on loopback.

import { Agent, request } from 'node:http';
import WebSocket from 'ws';

const agent = new Agent({ keepAlive: true, maxSockets: 32 });

/** With a `body` this is a POST. A refusal is thrown, with its code as the message. */
export function ask<Answer>(port: number, path: string, cookie = '', body?: object, timeout = 20_000): Promise<Answer> {
  const headers = { cookie, ...(body && { 'content-type': 'application/json' }) };
  return new Promise<string>((resolve, reject) => {
    const sent = request({ host: '127.0.0.1', port, path, agent, headers, timeout, method: body ? 'POST' : 'GET' });
    sent.on('error', reject).on('timeout', () => sent.destroy(new Error('timeout')));
    sent.on('response', (response) => {
      let text = '';
      response.setEncoding('utf8').on('error', reject);
      response.on('end', () => resolve(text));
      response.on('data', (chunk) => {
        text += chunk;
      });
    });
    sent.end(body && JSON.stringify(body));
  }).then((text) => {
    const answer = JSON.parse(text);
    if (answer.code) throw new Error(answer.code);
    return answer;
  });
}

let opened = 0;
/** Leaves the mask at zero. The generator shares the machine, and should take as little of it as it can. */
const generateMask = () => {};

export function openSocket(port: number, path: string, cookie: string): WebSocket {
  // One address has too few ports for tens of thousands of sockets, and only Linux has more on loopback.
  const from = process.platform === 'linux' && { localAddress: `127.0.0.${2 + (opened++ % 32)}` };
  const options = { headers: { cookie }, perMessageDeflate: false, skipUTF8Validation: true, generateMask, ...from };
  return new WebSocket(`ws://127.0.0.1:${port}${path}`, options).on('error', () => {});
}
