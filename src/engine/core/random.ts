/** The finaliser of SplitMix64. All of the engine's randomness is this hash, applied to the seed and the position. */
export function splitMix64(value: u64): u64 {
  let z = value + 0x9e3779b97f4a7c15;
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

/** A number from 0 to `bound - 1`, the same for the same `key` and `salt`. */
export function randomBelow(key: u64, salt: i32, bound: i32): i32 {
  return <i32>(((splitMix64(key + <u64>salt) >> 32) * <u64>bound) >> 32);
}
