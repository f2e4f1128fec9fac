/** The two compilations of one build. They play the same moves. */
export type WasmTarget = 'simd' | 'scalar';

/** A module of one function, `i32.const 0; i8x16.splat; i8x16.bitmask`: valid only where SIMD is. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 127, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 100, 11,
];

export function bestWasmTarget(): WasmTarget {
  return WebAssembly.validate(new Uint8Array(SIMD_PROBE)) ? 'simd' : 'scalar';
}

/** Where a compilation lies, below both `dist/` and the site's root. */
export const enginePath = (build: string, target: WasmTarget): string => `engine/${build}/${target}.wasm`;
