// Counts the nodes of a search, and ends it when they run out or the host says so.

import { shouldStop } from './host';

const NODES_BETWEEN_ASKING = 256;

export let nodes: u32 = 0;
export let stopped = false;
let limit: u32 = 0;

export function startBudget(maxNodes: u32): void {
  nodes = 0;
  stopped = false;
  limit = maxNodes;
}

export function spendNode(): void {
  nodes++;
  if (nodes % NODES_BETWEEN_ASKING === 0 && (nodes >= limit || shouldStop())) stopped = true;
}
