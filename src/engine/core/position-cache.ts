// Keeps what is costly to work out about a position and the same at any depth: its evaluation, that it has no VCF, and
// the policy's moves. Iterative deepening and transpositions come back to about half of all positions.
//
// Unlike the transposition table, it is small enough for a processor's cache, and each thread has its own.

import { positionKey } from './board';
import { MAX_POINTS } from './grid';
import { evaluate } from './network-value';

// A slot begins with its position's key.
const EVALUATION = 8;
const HAS_NO_VCF = 10;
const MOVES_KIND = 11;
/** The value of `written` when its moves were added. */
const MOVES_AT = 12;
const SLOTS_BYTES = 16 << 15;
const SLOTS = memory.data(SLOTS_BYTES, 16);

/** A ring buffer of policies, as `writePolicy` lays them out. The last one may run past its end. */
const RING_BYTES: u32 = 1 << 20;
const POLICY_BYTES: u32 = 4 + MAX_POINTS * 4;
const RING = memory.data(RING_BYTES + POLICY_BYTES, 16);
let written: u32 = 0;

export function clearCache(): void {
  memory.fill(SLOTS, 0, SLOTS_BYTES);
  written = 0;
}

// @inline
/** The slot of the position on the board. It is valid until another position is searched. */
export function cacheSlot(): usize {
  const key = positionKey();
  const slot = SLOTS + (((<usize>key) << 4) & (SLOTS_BYTES - 1));
  if (load<u64>(slot) !== key) {
    store<u64>(slot, key);
    store<u32>(slot, evaluate() & 0xffff, EVALUATION);
  }
  return slot;
}

export function evaluationIn(slot: usize): i32 {
  return load<i16>(slot, EVALUATION);
}

export function hasNoVcf(slot: usize): bool {
  return load<bool>(slot, HAS_NO_VCF);
}

export function recordNoVcf(slot: usize): void {
  store<bool>(slot, true, HAS_NO_VCF);
}

/** The address of the policy over the moves of this `kind`, a number above 0. It is 0 if the cache lacks them. */
export function policyIn(slot: usize, kind: i32): usize {
  const at = load<u32>(slot, MOVES_AT);
  return <i32>load<u8>(slot, MOVES_KIND) === kind && written - at < RING_BYTES - POLICY_BYTES
    ? RING + <usize>(at & (RING_BYTES - 1))
    : 0;
}

/** Makes room for the policy over so many moves, and returns its address. */
export function addPolicy(slot: usize, kind: i32, moves: i32): usize {
  const at = written;
  written += 4 + (moves << 2);
  store<u8>(slot, kind, MOVES_KIND);
  store<u32>(slot, at, MOVES_AT);
  return RING + <usize>(at & (RING_BYTES - 1));
}
