import { balance, positionKey } from './board';

/** Having the move is worth something beyond the shapes on the board. */
const TEMPO = 20;
const LIMIT = 10000;

let noise = 0;

/** Blurs every evaluation by up to this much either way. The blur follows the position's key, and so the seed. */
export function setNoise(amplitude: i32): void {
  noise = amplitude;
}

export function evaluate(): i32 {
  const blur = (<i32>(<i16>(positionKey() >> 48)) * noise) >> 15;
  return max(-LIMIT, min(LIMIT, balance() + TEMPO + blur));
}
