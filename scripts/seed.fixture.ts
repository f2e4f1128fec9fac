import fc from 'fast-check';

// Every run tries the same cases, unless SEED names others.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 5) });
