/** A whole WebSocket text frame from a server (RFC 6455, 5.2), made once for all who get it. Up to 65,535 bytes. */
export function frameOf(text: string): Buffer {
  const bytes = Buffer.byteLength(text);
  const head = bytes < 126 ? 2 : 4;
  const frame = Buffer.allocUnsafe(head + bytes);
  frame[0] = 0x81;
  frame[1] = Math.min(bytes, 126);
  if (head === 4) frame.writeUInt16BE(bytes, 2);
  frame.write(text, head);
  return frame;
}
