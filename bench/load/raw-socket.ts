// The least that a WebSocket client must do (RFC 6455). The generator shares two cores with what it measures, and with
// a library it took half of one, and paused for longer than the server did.

import { connect, type Socket } from 'node:net';

const [TEXT, CLOSE, PING, PONG] = [1, 8, 9, 10];

/** Every socket reads into this one, and is done with it before the next reads. */
const buffer = Buffer.alloc(65_536);
let opened = 0;

export interface Listener {
  /** `data` is good only during the call. */
  onText(data: Buffer): void;
  onClose(): void;
}

export class RawSocket {
  readonly #socket: Socket;
  readonly #listener: Listener;
  /** The start of a frame, or of the handshake's answer, whose rest has yet to come. */
  #rest: Buffer | undefined;
  #isUpgraded = false;

  constructor(port: number, path: string, cookie: string, listener: Listener) {
    this.#listener = listener;
    // One address has too few ports for tens of thousands of sockets.
    const localAddress = `127.0.0.${2 + (opened++ % 32)}`;
    const onread = { buffer, callback: (length: number) => this.#read(buffer.subarray(0, length)) };
    this.#socket = connect({ host: '127.0.0.1', port, localAddress, noDelay: true, onread });
    this.#socket.on('error', () => {}).on('close', () => listener.onClose());
    const headers = [
      `GET ${path} HTTP/1.1`,
      `Host: 127.0.0.1:${port}`,
      'Connection: Upgrade',
      'Upgrade: websocket',
      'Sec-WebSocket-Version: 13',
      `Sec-WebSocket-Key: ${'A'.repeat(22)}==`,
      `Cookie: ${cookie}`,
    ];
    this.#socket.write(`${headers.join('\r\n')}\r\n\r\n`);
  }

  /** ASCII, and under 126 bytes. The mask is zero. */
  send(text: string, opcode = TEXT): void {
    if (this.#socket.writable)
      this.#socket.write(String.fromCharCode(0x80 | opcode, 0x80 | text.length, 0, 0, 0, 0) + text, 'latin1');
  }

  close(): void {
    this.send('', CLOSE);
  }

  cut(): void {
    this.#socket.destroy();
  }

  #read(chunk: Buffer): boolean {
    const data = this.#rest ? Buffer.concat([this.#rest, chunk]) : chunk;
    let at = 0;
    if (!this.#isUpgraded && data.includes('\r\n\r\n')) {
      this.#isUpgraded = true;
      at = data.indexOf('\r\n\r\n') + 4;
      if (data.toString('latin1', 9, 12) !== '101') this.cut();
    }
    while (this.#isUpgraded && !this.#socket.destroyed && at + 2 <= data.length) {
      const start = at + (data[at + 1] === 126 ? 4 : 2);
      if (start > data.length) break;
      const end = start + (data[at + 1] === 126 ? data.readUInt16BE(at + 2) : data.readUInt8(at + 1));
      if (end > data.length) break;
      const opcode = data.readUInt8(at) & 15;
      if (opcode === TEXT) this.#listener.onText(data.subarray(start, end));
      else if (opcode === PING) this.send(data.toString('latin1', start, end), PONG);
      else if (opcode === CLOSE) this.#socket.end();
      at = end;
    }
    this.#rest = at < data.length ? Buffer.from(data.subarray(at)) : undefined;
    return true;
  }
}
