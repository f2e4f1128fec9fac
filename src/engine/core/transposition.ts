// The transposition table (TT): buckets of two 16-byte slots. It lies above the static data, or with several threads in
// a memory that they share.
//
// An entry is one 64-bit word. Its slot holds that, and the entry XORed with its key. So a slot that two threads wrote
// at once matches no key, and no lock is needed (Hyatt and Mann's lockless hashing).

import { readShared, writeShared } from './host';
import { clearCache } from './position-cache';
import { DECIDED } from './score';

export const LOWER_BOUND = 1;
export const UPPER_BOUND = 2;
export const EXACT = LOWER_BOUND | UPPER_BOUND;

const SLOT_BYTES = 16;
const CHECK = 8;
// Where each field of an entry begins, in bits. The score comes first.
const DEPTH = 16;
const MOVE = 32;
const STEP = 42;
const BOUND = 54;
const AGE = 56;

const START: usize = (__heap_base + 63) & ~63;
let bytes: usize = 0;
let age = 0;
let isShared = false;

/** Readies a table of `megabytes`, a power of two, for one search. This is the only place where memory grows. */
export function prepareTable(megabytes: i32, clearTable: bool): void {
  bytes = (<usize>megabytes) << 20;
  isShared = false;
  const missing = <i32>((START + bytes + 0xffff) >> 16) - memory.size();
  if (missing > 0 && memory.grow(missing) < 0) unreachable();
  if (clearTable) {
    memory.fill(START, 0, bytes);
    clearCache();
  }
  age = clearTable ? 1 : (age + 1) & 0xff;
}

/** The host clears this one, and gives all threads of a search the same `searchAge`. */
export function prepareSharedTable(megabytes: i32, searchAge: i32): void {
  bytes = (<usize>megabytes) << 20;
  isShared = true;
  clearCache();
  age = searchAge & 0xff;
}

// @inline
function read(at: usize): u64 {
  return isShared ? readShared(at) : load<u64>(START + at);
}

// @inline
function write(at: usize, word: u64): void {
  if (isShared) writeShared(at, word);
  else store<u64>(START + at, word);
}

function bucketOf(key: u64): usize {
  return ((<usize>key) << 5) & (bytes - 1);
}

/** The entry for `key`, or 0. */
export function probe(key: u64): u64 {
  const bucket = bucketOf(key);
  const first = read(bucket);
  if ((first ^ read(bucket + CHECK)) === key) return first;
  const second = read(bucket + SLOT_BYTES);
  return (second ^ read(bucket + SLOT_BYTES + CHECK)) === key ? second : 0;
}

export function moveOf(entry: u64): i32 {
  return <i32>(entry >> MOVE) & 0x3ff;
}

/** The depth that a move from this position costs. */
export function depthStepOf(entry: u64): i32 {
  return <i32>(entry >> STEP) & 0xfff;
}

export function depthOf(entry: u64): i32 {
  return <i16>(entry >> DEPTH);
}

export function boundOf(entry: u64): i32 {
  return <i32>(entry >> BOUND) & EXACT;
}

/** The table counts a forced result from the position itself; the search counts it from the root. */
function shiftDecided(score: i32, plies: i32): i32 {
  return score >= DECIDED ? score + plies : score <= -DECIDED ? score - plies : score;
}

export function scoreOf(entry: u64, ply: i32): i32 {
  return shiftDecided(<i16>entry, -ply);
}

function replacementPriority(entry: u64): i32 {
  return depthOf(entry) - select(0, 10000, <i32>(entry >> AGE) === age);
}

/** With no `move`, an entry keeps the one that it had. */
export function storeEntry(key: u64, ply: i32, depth: i32, bound: i32, score: i32, move: i32, step: i32): void {
  const bucket = bucketOf(key);
  const first = read(bucket);
  const second = read(bucket + SLOT_BYTES);
  const isInFirst = (first ^ read(bucket + CHECK)) === key;
  const isInSecond = !isInFirst && (second ^ read(bucket + SLOT_BYTES + CHECK)) === key;
  const takesFirst = isInFirst || (!isInSecond && replacementPriority(first) <= replacementPriority(second));
  const keptMove = move !== 0 ? move : isInFirst ? moveOf(first) : isInSecond ? moveOf(second) : 0;
  const entry =
    <u64>(shiftDecided(score, ply) & 0xffff) |
    ((<u64>(depth & 0xffff)) << DEPTH) |
    ((<u64>keptMove) << MOVE) |
    ((<u64>(step & 0xfff)) << STEP) |
    ((<u64>bound) << BOUND) |
    ((<u64>age) << AGE);
  const slot = takesFirst ? bucket : bucket + SLOT_BYTES;
  write(slot, entry);
  write(slot + CHECK, entry ^ key);
}
