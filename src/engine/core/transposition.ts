// The transposition table (TT): buckets of two 16-byte entries, above the static data.

import { DECIDED } from './score';

export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;
export const EXACT = LOWER_BOUND | UPPER_BOUND;

// An entry starts with the key's high 48 bits. The low 16 select the bucket, so the entry stores the depth step there.
const ENTRY_BYTES = 16;
const SCORE = 8;
const MOVE = 10;
const DEPTH = 12;
const BOUND = 14;
const AGE = 15;

const START: usize = (__heap_base + 63) & ~63;
let bytes: usize = 0;
let age = 0;

/** Readies a table of `megabytes`, a power of two, for one search. This is the only place where memory grows. */
export function prepareTable(megabytes: i32, clearTable: bool): void {
  bytes = (<usize>megabytes) << 20;
  const missing = <i32>((START + bytes + 0xffff) >> 16) - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
  if (clearTable) memory.fill(START, 0, bytes);
  age = clearTable ? 1 : (age + 1) & 0xff;
}

function bucketOf(key: u64): usize {
  return START + (((<usize>key) << 5) & (bytes - 1));
}

function matchesKey(entry: usize, key: u64): bool {
  return (load<u64>(entry) ^ key) >> 16 === 0;
}

/** The entry for `key`, or 0. */
export function probe(key: u64): usize {
  const bucket = bucketOf(key);
  if (matchesKey(bucket, key)) return bucket;
  return matchesKey(bucket + ENTRY_BYTES, key) ? bucket + ENTRY_BYTES : 0;
}

export function moveOf(entry: usize): i32 {
  return load<u16>(entry, MOVE);
}

/** The depth that a move from this position costs. */
export function depthStepOf(entry: usize): i32 {
  return load<u16>(entry);
}

export function depthOf(entry: usize): i32 {
  return load<i16>(entry, DEPTH);
}

export function boundOf(entry: usize): i32 {
  return load<u8>(entry, BOUND);
}

/** The table counts a forced result from the position itself; the search counts it from the root. */
function shiftDecided(score: i32, plies: i32): i32 {
  return score >= DECIDED ? score + plies : score <= -DECIDED ? score - plies : score;
}

export function scoreOf(entry: usize, ply: i32): i32 {
  return shiftDecided(load<i16>(entry, SCORE), -ply);
}

function replacementPriority(entry: usize): i32 {
  return depthOf(entry) - select(0, 10000, <i32>load<u8>(entry, AGE) === age);
}

export function storeEntry(key: u64, ply: i32, depth: i32, bound: i32, score: i32, move: i32, step: i32): void {
  let entry = probe(key);
  if (entry === 0) {
    const bucket = bucketOf(key);
    entry = replacementPriority(bucket) <= replacementPriority(bucket + ENTRY_BYTES) ? bucket : bucket + ENTRY_BYTES;
    store<u64>(entry, key);
    store<u16>(entry, 0, MOVE);
  }
  store<u16>(entry, step);
  if (move !== 0) store<u16>(entry, move, MOVE);
  store<i16>(entry, shiftDecided(score, ply), SCORE);
  store<i16>(entry, depth, DEPTH);
  store<u8>(entry, bound, BOUND);
  store<u8>(entry, age, AGE);
}
