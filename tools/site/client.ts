// A program's side of the wire, on loopback.

import { Agent, request } from 'node:http';
import WebSocket from 'ws';

const agent = new Agent({ keepAlive: true, maxSockets: 32 });

/** With a `body` this is a POST. A refusal is thrown, with its code as the message. */
export function requestJson<Answer>(
  port: number,
  path: string,
  cookie = '',
  body?: object,
  timeout = 20_000,
): Promise<Answer> {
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

export const openSocket = (port: number, path: string, cookie: string): WebSocket =>
  new WebSocket(`ws://127.0.0.1:${port}${path}`, { headers: { cookie } }).on('error', () => {});
