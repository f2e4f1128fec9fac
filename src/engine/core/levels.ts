// The levels. They are inside the WebAssembly so that a build alone determines every move of a game.

import { empties, positionKey } from './board';
import { startBudget } from './budget';
import { cellAt, size } from './grid';
import { chooseByHeuristic } from './heuristic';
import { clearHistory } from './move-ordering';
import { setEvalNoise } from './network-value';
import { randomBelow } from './random';
import { chooseBySearch, setPolicyNoise, setRootStyle } from './root';
import { MAX_VCF_FOURS } from './score';
import { setLeafVcfFours } from './search';
import * as skills from './skills';
import { prepareTable } from './transposition';

/** The numbers are a stored format, so a new level goes at the end, whatever its place on the ladder. */
export enum Level {
  Easy,
  Normal,
  Expert,
  Full,
  Tipoul,
  Kabrit,
  Toti,
  Kok,
  Krapo,
  Zandolit,
  Bourik,
  Chat,
  Malfini,
  Kayiman,
  Arenyen,
  Frize,
  Koulev,
}

// Skill is one scale for all levels, on which these four stand still.
const EASY = 100;
const NORMAL = 200;
const EXPERT = 300;
const FULL = 400;

const ATTACKS = 1;
const BALANCED = 0;
const DEFENDS = -1;

const MAX_DEPTH = 60;
/** Iterations to run once a result is forced, since the first to find a win seldom finds the shortest. */
const DECIDED_ITERATIONS = 3;
/** Just enough to break ties by the seed. */
const TIE_BREAK_NOISE = 3;

// The noise that gives Normal and Expert their strength. A new network needs it fitted again.
const EVAL_NOISE = 700;
const NORMAL_POLICY_NOISE = 320;
const EXPERT_POLICY_NOISE = 240;
/** What is left above Expert, so that games vary with the seed. */
const LEAST_POLICY_NOISE = 64;

/** The centre, or one time in two a point beside it. */
function firstMove(): i32 {
  const choice = randomBelow(positionKey(), 0, 16);
  const square = choice < 9 ? choice : 4;
  return cellAt(size / 2 + (square % 3) - 1, size / 2 + square / 3 - 1);
}

function searchWith(maxDepth: i32, maxNodes: u32, fours: i32, evalNoise: i32, policyNoise: i32): i32 {
  startBudget(maxNodes);
  clearHistory();
  setLeafVcfFours(fours);
  setEvalNoise(evalNoise);
  setPolicyNoise(policyNoise);
  return chooseBySearch(maxDepth, DECIDED_ITERATIONS);
}

/** `most`, halved `hundredths / 100` times, and linear between two halvings. */
function halved(most: i32, hundredths: i32): i32 {
  const whole = most >> (hundredths / 100);
  return whole - (whole * (hundredths % 100)) / 200;
}

function between(from: i32, to: i32, hundredths: i32): i32 {
  return from + ((to - from) * hundredths) / 100;
}

function chooseBySkill(skill: i32, style: i32): i32 {
  if (empties === size * size && skill < FULL) return firstMove();
  if (skill < NORMAL) return chooseByHeuristic(skill, style);
  prepareTable(skill > EXPERT + 50 ? 16 : 2, true);
  setRootStyle(style);
  // The network alone would beat most people, so up to Expert its value and policy get heavy noise.
  if (skill === NORMAL) return searchWith(2, 20_000, 0, EVAL_NOISE, NORMAL_POLICY_NOISE);
  if (skill <= EXPERT) {
    // From Normal to Expert a level sees further ahead, and follows longer runs of fours.
    const gain = skill - NORMAL;
    const fours = (MAX_VCF_FOURS * gain * gain) / 10_000;
    const policyNoise = between(NORMAL_POLICY_NOISE, EXPERT_POLICY_NOISE, gain);
    return searchWith(MAX_DEPTH, halved(30_000, 9 * (100 - gain)), fours, EVAL_NOISE, policyNoise);
  }
  // Above Expert the noise goes first, since that costs a phone no time. Then the search grows.
  const noisy = 2 * max(EXPERT + 50 - skill, 0);
  const nodes = max(halved(1_000_000, 10 * (FULL - skill)), 30_000);
  const evalNoise = between(TIE_BREAK_NOISE, EVAL_NOISE, noisy);
  const policyNoise = between(LEAST_POLICY_NOISE, EXPERT_POLICY_NOISE, noisy);
  return searchWith(MAX_DEPTH, nodes, MAX_VCF_FOURS, evalNoise, policyNoise);
}

/** A move that depends on the level and the position alone: nothing of earlier searches is kept. */
export function chooseAtLevel(level: Level): i32 {
  if (level === Level.Tipoul) return chooseBySkill(skills.tipoulSkill, BALANCED);
  if (level === Level.Easy) return chooseBySkill(EASY, BALANCED);
  if (level === Level.Kabrit) return chooseBySkill(skills.kabritSkill, ATTACKS);
  if (level === Level.Toti) return chooseBySkill(skills.totiSkill, DEFENDS);
  if (level === Level.Kok) return chooseBySkill(skills.kokSkill, ATTACKS);
  if (level === Level.Krapo) return chooseBySkill(skills.krapoSkill, DEFENDS);
  if (level === Level.Normal) return chooseBySkill(NORMAL, BALANCED);
  if (level === Level.Zandolit) return chooseBySkill(skills.zandolitSkill, ATTACKS);
  if (level === Level.Bourik) return chooseBySkill(skills.bourikSkill, DEFENDS);
  if (level === Level.Chat) return chooseBySkill(skills.chatSkill, BALANCED);
  if (level === Level.Malfini) return chooseBySkill(skills.malfiniSkill, ATTACKS);
  if (level === Level.Expert) return chooseBySkill(EXPERT, BALANCED);
  if (level === Level.Kayiman) return chooseBySkill(skills.kayimanSkill, DEFENDS);
  if (level === Level.Koulev) return chooseBySkill(skills.koulevSkill, BALANCED);
  if (level === Level.Arenyen) return chooseBySkill(skills.arenyenSkill, ATTACKS);
  if (level === Level.Frize) return chooseBySkill(skills.frizeSkill, BALANCED);
  return chooseBySkill(FULL, BALANCED);
}

/** The strongest move within the limits. The transposition table must have been prepared. */
export function chooseWithinLimits(maxDepth: i32, maxNodes: u32): i32 {
  return searchWith(min(maxDepth, MAX_DEPTH), maxNodes, MAX_VCF_FOURS, TIE_BREAK_NOISE, 0);
}
