// Counts the nodes of a search, and ends it when they run out or the host says so.

import { shouldStop } from './host';

const NODES_BETWEEN_ASKING: u32 = 256;

export let nodes: u32 = 0;
export let stopped = false;
let limit: u32 = 0;
let nextCheck: u32 = 0;

export function startBudget(maxNodes: u32): void {
  nodes = 0;
  stopped = false;
  limit = maxNodes;
  nextCheck = min(NODES_BETWEEN_ASKING, limit);
}

function check(): void {
  stopped = stopped || nodes >= limit || shouldStop();
  nextCheck = min(nodes + NODES_BETWEEN_ASKING, limit);
}

// @inline
export function spendNode(): void {
  if (++nodes >= nextCheck) check();
}
