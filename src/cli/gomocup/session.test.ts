import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fillingMoves } from '../../rules/games.fixture.ts';
import { pointsOf } from '../../rules/position.ts';
import { Session } from './session.ts';

/** A session whose brain takes the first free point, and all the time that it is given. */
async function runScript(script, cores = 64) {
  const asked = [];
  let now = 0;
  const session = new Session({
    version: '1.2.3',
    cores,
    now: () => now,
    async think(position, { ms, optimumMs, maxNodes, tableMegabytes: megabytes, threads }, question) {
      asked.push({ question, position, ms, optimumMs, maxNodes, megabytes, threads });
      now += ms ?? 0;
      // It swaps wherever X has the top left corner.
      if (question.type === 'move-or-swap' && position.marks[0] === 'x') return [];
      return pointsOf(position.marks, undefined).slice(0, question.type === 'open' ? 3 : 1);
    },
  });
  const answers = [];
  for (const line of Array.isArray(script) ? script : script.split('|')) answers.push(await session.answer(line));
  return { answers: answers.filter((answer) => answer !== undefined), asked };
}

const ERROR = expect.stringMatching(/^ERROR \w/);

test.each([
  ['START 15|BEGIN|TURN 1,0|TURN 14,14', ['OK', '0,0', '2,0', '3,0']],
  ['START 20|TURN 19,19', ['OK', '0,0']],
  ['start 15||  turn 0 , 0 \r|about', ['OK', '1,0', 'name="Senk", version="1.2.3"']],
  ['INFO folder C:\\a b|INFO nonsense|INFO|INFO timeout_turn soon|START 15', ['OK']],
  ['START 15|BOARD|0,0,2||1,0,1|done', ['OK', '2,0']],
  ['START 15|BEGIN|RESTART|BEGIN', ['OK', '0,0', 'OK', '0,0']],
  ['START 15|TURN 0,0|TAKEBACK 1,0|TAKEBACK 0,0|BEGIN', ['OK', '1,0', 'OK', 'OK', '0,0']],
  ['START 15|DANCE|BEGIN', ['OK', 'UNKNOWN command "DANCE"', '0,0']],
  ['START 15|SWAP2BOARD|DONE|TURN 3,0', ['OK', '0,0 1,0 2,0', '4,0']],
  ['START 15|SWAP2BOARD|0,0|1,0|2,0|DONE|BOARD|0,0,1|DONE', ['OK', 'SWAP', '1,0']],
  ['START 15|SWAP2BOARD|5,5|0,0|6,6|7,7|8,8|DONE', ['OK', '1,0']],
  ['START 15|SWAP2BOARD|5,1,1|0,2,2|6,6,1|DONE', ['OK', '0,0']],
  ['START 15|SWAP2BOARD|5,5|DONE|SWAP2BOARD|1,1|1,1|2,2|DONE', ['OK', ERROR, ERROR]],
  ['start 15 15|yxshowinfo|INFO thread_num 4|yxboard|0,0,1|1,0,2|done|yxstop|yxnbest 3', ['OK', '2,0']],
  ['start 15 20|start 15 15|yxnbest|yxnbest 0|yxshowforbid', [ERROR, 'OK', ERROR, ERROR, 'FORBID .']],
  ['START 15|INFO rule 1|BOARD|0,0,2|1,0,2|2,0,2|3,0,2|4,0,2|5,0,2|DONE', ['OK', '6,0']],
  ['START 21|START 4|START|START 15.5|BEGIN|RESTART|BOARD|DONE', Array(7).fill(ERROR)],
  ['START 15|INFO rule 4|TURN 0,0|INFO rule 0|TURN 0,0', ['OK', ERROR, '1,0']],
])('%s', async (script, answers) => expect((await runScript(script)).answers).toEqual(answers));

test.each([
  ['TURN 0,0', 'occupied'],
  ['TURN 15,0', 'off the 15x15 board'],
  ['TURN -1,0', 'off the 15x15 board'],
  ['TURN h8', 'expected a point'],
  ['TAKEBACK 5,5', 'no stone'],
  ['BOARD|3,3,1|3,3,2|DONE', 'occupied'],
  ['BOARD|3,3,7|4,4,1|DONE', 'expected a stone'],
  ['BOARD|0,5,2|1,5,2|2,5,2|3,5,2|4,5,2|DONE', 'five in a row'],
  [
    `BOARD|${fillingMoves()
      .map((point, ply) => `${point % 15},${Math.floor(point / 15)},${1 + (ply % 2)}`)
      .join('|')}|DONE`,
    'full',
  ],
])('a bad request gets one error, and changes nothing (%#)', async (request, cause) => {
  const { answers } = await runScript(`START 15|BEGIN|${request}|TURN 1,0`);
  expect(answers).toEqual(['OK', '0,0', expect.stringMatching(new RegExp(`^ERROR .*${cause}`)), '2,0']);
});

test('the lines of a BOARD come in any order', async () => {
  const stones = ['7,7,2', '8,6,1', '0,14,2', '9,9,1', '3,2,2'];
  const positionOf = async (lines) => (await runScript(['START 15', 'BOARD', ...lines, 'DONE'])).asked[0].position;
  const position = await positionOf(stones);
  expect([position.turn, position.marks[112], position.marks[98], position.marks[210]]).toEqual(['o', 'x', 'o', 'x']);
  const orders = fc.shuffledSubarray(stones, { minLength: stones.length });
  await fc.assert(fc.asyncProperty(orders, async (lines) => void expect(await positionOf(lines)).toEqual(position)));
});

test.each([
  ['', undefined],
  ['INFO timeout_turn 200', 185],
  ['INFO TIMEOUT_TURN 0', 0],
  ['INFO timeout_turn 5000|INFO time_left -40', 0],
  ['INFO timeout_turn 5000|INFO timeout_match 90000|INFO time_left 1000', 185],
  ['INFO timeout_turn 200|INFO timeout_match 0|INFO time_left 0', 185],
  ['INFO time_left 2147483647', undefined],
  ['INFO timeout_match 2147483647|INFO time_left 2147482000', undefined],
  ['INFO timeout_turn 2147483647', undefined],
  ['INFO timeout_turn 200|INFO time_left 2147483647', 185],
])('after %j it thinks for %s ms', async (info, ms) => {
  expect((await runScript(`${info}|START 15|BEGIN`)).asked[0].ms).toBe(ms);
});

test.each([
  ['INFO timeout_turn 200|INFO timeout_match 0|INFO max_node 0', { optimumMs: undefined, maxNodes: undefined }],
  ['INFO time_left 2147483647', { optimumMs: undefined }],
  ['INFO timeout_match 1400|INFO max_node 5000', { optimumMs: 100, maxNodes: 5000 }],
])('after %j a move is allowed %j', async (info, allowed) => {
  expect((await runScript(`${info}|START 15|BEGIN`)).asked[0]).toMatchObject(allowed);
});

test('keeps within the match time when the manager never says what is left, and starts each game afresh', async () => {
  const moves = Array.from({ length: 60 }, () => 'BOARD|DONE').join('|');
  const { asked } = await runScript(`INFO timeout_match 3000|START 15|${moves}|RESTART|BEGIN`);
  expect(asked.pop().ms).toBe(asked[0].ms);
  expect(asked.reduce((sum, { ms }) => sum + ms, 0)).toBeLessThan(3000);
});

test.each([
  [0, 32],
  [350 * 2 ** 20, 32],
  [100 * 2 ** 20, 16],
  [1000, 1],
])('max_memory %i gives a table of %i MB', async (bytes, size) => {
  expect((await runScript(`START 15|INFO max_memory ${bytes}|BEGIN`)).asked[0].megabytes).toBe(size);
});

test.each([
  [0, 0, 1, 32],
  [4, 0, 4, 32],
  [999, 0, 32, 32],
  [4, 130 * 2 ** 20, 2, 16],
  [4, 1000, 1, 1],
])('thread_num %i with max_memory %i gives %i threads and %i MB', async (wanted, bytes, threads, megabytes) => {
  const { asked } = await runScript(`START 15|INFO thread_num ${wanted}|INFO max_memory ${bytes}|BEGIN`);
  expect(asked[0]).toMatchObject({ threads, megabytes });
});

test('threads beyond the cores are not started, and take nothing from the table', async () => {
  const { asked } = await runScript(`START 15|INFO thread_num 4|INFO max_memory ${120 * 2 ** 20}|BEGIN`, 1);
  expect(asked[0]).toMatchObject({ threads: 1, megabytes: 32 });
});

test('no input breaks it, and every answer is one line of the protocol', async () => {
  const word = fc.constantFrom(
    'START',
    'BEGIN',
    'TURN',
    'BOARD',
    'DONE',
    'INFO',
    'TAKEBACK',
    'RESTART',
    'constructor',
    '',
  );
  const argument = fc.oneof(
    fc.constantFrom('', '5', '15', '1,1', '2,2,1', 'rule 0', '__proto__ 1'),
    fc.string({ unit: 'binary' }),
  );
  const scripts = fc.array(
    fc.tuple(word, argument).map((parts) => parts.join(' ')),
    { maxLength: 60, size: 'max' },
  );
  await fc.assert(
    fc.asyncProperty(scripts, async (script) => {
      for (const answer of (await runScript(script)).answers)
        expect(answer).toMatch(/^(OK|\d+,\d+|(ERROR|UNKNOWN) [^\r\n]+)$/);
    }),
  );
});
