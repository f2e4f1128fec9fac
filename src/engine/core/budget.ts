// Counts the nodes of a search, and stops it at the node limit or when the host's `shouldStop` returns true.

import { shouldStop } from './host';

const POLL_INTERVAL: u32 = 256;

export let nodes: u32 = 0;
export let stopped = false;
let limit: u32 = 0;
let nextCheck: u32 = 0;

export function startBudget(maxNodes: u32): void {
  nodes = 0;
  stopped = false;
  limit = maxNodes;
  nextCheck = min(POLL_INTERVAL, limit);
}

function check(): void {
  stopped = stopped || nodes >= limit || shouldStop();
  nextCheck = min(nodes + POLL_INTERVAL, limit);
}

// @inline
export function countNode(): void {
  if (++nodes >= nextCheck) check();
}
