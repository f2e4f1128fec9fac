// The numbers of the evaluation and of the move order. A shape weighs the sum of its four patterns, plus a bonus for
// the threat that they make together. Rows follow the order of the patterns, and of `Threat`.

function weigh(shape: u32, threat: i32, byPattern: usize, byThreat: usize): i32 {
  let sum = <i32>load<u8>(byThreat + <usize>threat);
  for (let shift = 0; shift < 16; shift += 4) sum += load<u8>(byPattern + <usize>((shape >> shift) & 15));
  return sum;
}

const MOVER_PATTERNS = memory.data<u8>([0, 0, 0, 1, 3, 4, 5, 5, 14, 18, 16, 30, 0]);
const MOVER_THREATS = memory.data<u8>([0, 0, 0, 6, 0, 16, 70, 0, 20, 80, 60, 0]);

const WAITER_PATTERNS = memory.data<u8>([0, 0, 0, 1, 3, 4, 4, 4, 9, 11, 11, 14, 0]);
const WAITER_THREATS = memory.data<u8>([0, 0, 0, 4, 0, 8, 22, 0, 10, 26, 10, 0]);

const ATTACK_PATTERNS = memory.data<u8>([0, 0, 1, 3, 9, 11, 13, 11, 22, 26, 8, 40, 40]);
const ATTACK_THREATS = memory.data<u8>([0, 0, 0, 6, 0, 10, 50, 0, 12, 50, 60, 90]);

const DEFENCE_PATTERNS = memory.data<u8>([0, 0, 0, 2, 4, 5, 6, 6, 14, 18, 14, 26, 40]);
const DEFENCE_THREATS = memory.data<u8>([0, 0, 0, 3, 0, 6, 20, 0, 6, 22, 10, 60]);

export function moverWeight(shape: u32, threat: i32): i32 {
  return weigh(shape, threat, MOVER_PATTERNS, MOVER_THREATS);
}

export function waiterWeight(shape: u32, threat: i32): i32 {
  return weigh(shape, threat, WAITER_PATTERNS, WAITER_THREATS);
}

export function attackWeight(shape: u32, threat: i32): i32 {
  return weigh(shape, threat, ATTACK_PATTERNS, ATTACK_THREATS);
}

export function defenceWeight(shape: u32, threat: i32): i32 {
  return weigh(shape, threat, DEFENCE_PATTERNS, DEFENCE_THREATS);
}
