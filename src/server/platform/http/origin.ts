import type { FastifyRequest } from 'fastify';

/** The site's address as this client knows it. The client may have made it up, so it is only ever given back. */
export function originOf({ headers }: FastifyRequest): string {
  const first = (name: string) =>
    String(headers[name] ?? '')
      .split(',')[0]
      ?.trim();
  const origin = `${first('x-forwarded-proto') === 'https' ? 'https' : 'http'}://${first('x-forwarded-host') || headers.host}`;
  return URL.canParse(origin) ? new URL(origin).origin : 'http://localhost';
}
