#!/usr/bin/env node
// Piskvork only runs programs whose name starts with `pbrain-`.
import { main } from '../main.ts';

void main(['brain', ...process.argv.slice(2)]);
