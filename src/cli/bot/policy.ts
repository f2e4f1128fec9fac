// Which challenges the bot accepts, and the game that it offers in the lobby.

import type { BotMessage } from '../../protocol/bots.ts';
import type { Challenge } from '../../protocol/challenges.ts';
import { POOLS } from '../../protocol/pools.ts';
import type { Opening, Rule, Ruleset } from '../../rules/ruleset.ts';

export interface Policy {
  readonly rules: readonly Rule[];
  readonly openings: readonly Opening[];
  readonly games: number;
  readonly slowGames: number;
  /** Of the time that a clock starts with. No clock counts as endless. */
  readonly minClockMs: number;
  readonly maxClockMs: number;
}

/** The ids of the opponents in the bot's games in play. */
export type Opponents = Record<'live' | 'slow', readonly (string | undefined)[]>;

export function whyNotRules({ rules, openings }: Policy, { rule, opening }: Ruleset): string | undefined {
  if (!rules.includes(rule)) return `it does not play the rule ${rule}`;
  return openings.includes(opening) ? undefined : `it does not play the opening ${opening}`;
}

/** Undefined for a challenge that is to be accepted. */
export function whyDeclined(policy: Policy, challenge: Challenge, opponents: Opponents): string | undefined {
  const pace = challenge.daysPerMove ? 'slow' : 'live';
  const clockMs = challenge.clock?.initialMs ?? Infinity;
  if (pace === 'live' && clockMs < policy.minClockMs) return 'the clock is under --min-clock';
  if (pace === 'live' && clockMs > policy.maxClockMs) return 'the clock is over --max-clock';
  if (pace === 'live' && opponents.live.length >= policy.games) return 'it has as many games as --games allows';
  if (pace === 'slow' && opponents.slow.length >= policy.slowGames) return 'it has as many as --slow-games allows';
  // Or one player could take all its places.
  if (opponents[pace].includes(challenge.sender.id)) return `it is in a ${pace} game with this player already`;
  return whyNotRules(policy, challenge);
}

export function offerOf({ rules: [rule], openings: [opening], ...policy }: Policy, liveGames: number): BotMessage {
  const usual = POOLS['5+3'];
  const initialMs = Math.min(Math.max(usual.initialMs, policy.minClockMs), policy.maxClockMs);
  return { type: 'offer', clock: { ...usual, initialMs }, rule, opening, busy: liveGames >= policy.games };
}
