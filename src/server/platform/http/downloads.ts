import type { FastifyReply } from 'fastify';
import Papa from 'papaparse';

export const asDownload = (reply: FastifyReply, name: string, type: string): FastifyReply =>
  reply.type(`${type}; charset=utf-8`).header('Content-Disposition', `attachment; filename="${name}"`);

/**
 * No text is read as a formula. Spreadsheets in French split a row at semicolons, so one may begin after any of those
 * too. Excel needs the byte-order mark to read UTF-8.
 */
export function sendCsv(
  reply: FastifyReply,
  name: string,
  rows: readonly (readonly (string | number)[])[],
): FastifyReply {
  const cells = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? cell.replace(/;(?=[\s"]*[=+@-])/g, ";'") : cell)),
  );
  return asDownload(reply, name, 'text/csv').send(`\ufeff${Papa.unparse(cells, { escapeFormulae: true })}\r\n`);
}
