/** Scrambles 64 bits (the finaliser of SplitMix64). All of the engine's chance is this, applied to seed and position. */
export function scramble(value: u64): u64 {
  let z = value + 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/** A number from 0 to `bound - 1`, the same for the same `key` and `question`. */
export function roll(key: u64, question: i32, bound: i32): i32 {
  return <i32>(((scramble(key + <u64>question) >> 32) * <u64>bound) >> 32);
}
