// Measures each rung of the ladder against the one below, and exits non-zero if a target is missed. With `--fit` it first
// fits the rungs' skills, and rewrites them in the engine's source.

import { readFile, writeFile } from 'node:fs/promises';
import { numberFlags, readArguments, reportFailure, requirePositionals } from '../src/arguments/arguments.ts';
import { loadEngine } from '../src/engine/installed.ts';
import { LEVELS, type Level, rungOf } from '../src/engine/levels.ts';
import { STANDARD_SIZE } from '../src/rules/board.ts';
import { type Game, newGame } from '../src/rules/game.ts';
import { DEFAULT_BOOK, readBook } from '../tools/games/book.ts';
import { percent } from '../tools/statistics.ts';
import { fitSection, sectionsOf } from './ladder/fit.ts';
import { Matches } from './ladder/matches.ts';
import { mistakesOf, positionsFor, shareMade } from './ladder/mistakes.ts';
import { parseSkills, SKILLS_FILE, type Skills, skillOf, withSkills } from './ladder/skills.ts';

const STEP = { lowest: 0.62, highest: 0.82 };
/** Above Normal, the beginner scores too little to tell the rungs apart. */
const LAST_FOR_BEGINNER = rungOf('normal');
const COLUMNS = ['Rung', 'Level', 'Skill', 'Score', 'Step (95%)', 'Elo', 'Empty board', 'Beginner', 'Threes', 'Wins'];

const printRow = (cells: readonly unknown[]) => console.log(`| ${cells.join(' | ')} |`);
const emptyBoards = (games: number) => Array.from({ length: games / 2 }, () => newGame());

function miss(what: string): void {
  console.error(`MISSED: ${what}`);
  process.exitCode = 1;
}

async function fit(matches: Matches, levels: readonly Level[], openings: readonly Game[]): Promise<void> {
  for (const section of sectionsOf(levels)) {
    const source = await readFile(SKILLS_FILE, 'utf8');
    const skills = await fitSection(section, parseSkills(source), async (upper, lower, tried) => {
      const { elo } = await matches.play(upper, lower, tried, openings);
      console.error(
        `${upper} at ${skillOf(tried, upper)}, ${lower} at ${skillOf(tried, lower)}: ${elo.toFixed(0)} Elo`,
      );
      return elo;
    });
    await writeFile(SKILLS_FILE, withSkills(source, skills));
  }
}

interface Sizes {
  readonly games: number;
  readonly emptyGames: number;
  readonly positions: number;
}

async function measure(matches: Matches, levels: readonly Level[], skills: Skills, book: Game[], sizes: Sizes) {
  const engine = await loadEngine();
  engine.tune(skills);
  const trials = mistakesOf(engine).map((mistake) => {
    const positions = positionsFor(engine, mistake, book, sizes.positions);
    return (level: Level) =>
      rungOf(level) > mistake.lastRung ? undefined : shareMade(engine, level, mistake, positions);
  });
  printRow(COLUMNS);
  printRow(COLUMNS.map(() => '---'));
  let elo = 0;
  let sharesBelow: readonly (number | undefined)[] = [];
  for (const [index, level] of levels.entries()) {
    const below = levels[index - 1];
    let stepCells = ['', '', '0', ''];
    if (below) {
      const step = await matches.play(level, below, skills, book.slice(0, sizes.games / 2));
      const empty = await matches.play(level, below, skills, emptyBoards(sizes.emptyGames));
      elo += step.elo;
      const interval = `${step.elo.toFixed(0)} (${step.low.toFixed(0)} to ${step.high.toFixed(0)})`;
      stepCells = [percent(step.score), interval, elo.toFixed(0), percent(empty.score)];
      if (step.score < STEP.lowest || step.score > STEP.highest) miss(`${level} scores ${percent(step.score)}`);
    }
    const isLow = rungOf(level) <= LAST_FOR_BEGINNER;
    const beginner = isLow ? await matches.play('beginner', level, skills, emptyBoards(sizes.games)) : undefined;
    const shares = [beginner?.score, ...trials.map((shareOf) => shareOf(level))];
    if (shares.some((share, column) => share && share >= (sharesBelow[column] ?? 2)))
      miss(`the beginner's score, or a share of mistakes, does not fall at ${level}`);
    sharesBelow = shares;
    const shareCells = shares.map((share) => (share === undefined ? '' : percent(share)));
    printRow([rungOf(level), level, skillOf(skills, level), ...stepCells, ...shareCells]);
  }
}

await reportFailure('ladder', async () => {
  const names = ['from', 'to', 'games', 'empty-games', 'positions', 'parallel'] as const;
  const { flags, positionals } = readArguments(process.argv.slice(2), names, ['fit']);
  requirePositionals(positionals, []);
  const number = numberFlags<(typeof names)[number]>(flags);
  const book = await readBook(DEFAULT_BOOK, STANDARD_SIZE);
  const games = number('games', 400, 2, 2 * book.length);
  const sizes = {
    games,
    emptyGames: number('empty-games', games, 2, 1e4),
    positions: number('positions', 1000, 1, 1e4),
  };
  const from = number('from', 1, 1, LEVELS.length);
  const levels = LEVELS.slice(from - 1, number('to', LEVELS.length, from, LEVELS.length));
  const matches = new Matches(number('parallel', 2, 1, 64));
  try {
    // The fit plays the book's last openings, and the table its first.
    if (flags.fit) await fit(matches, levels, book.slice(-games / 2));
    await measure(matches, levels, parseSkills(await readFile(SKILLS_FILE, 'utf8')), book, sizes);
  } finally {
    await matches.close();
  }
});
