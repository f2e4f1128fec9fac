import { resolve } from 'node:path';
import type { InlineConfig } from 'vite';

export const WEB_OUT = resolve('dist/web');
export const BROWSERS = ['chrome87', 'safari15'];

export function webConfig(engineBuild: string): InlineConfig {
  return {
    configFile: false,
    root: resolve('src/web'),
    cacheDir: resolve('node_modules/.vite'),
    define: { ENGINE_BUILD: JSON.stringify(engineBuild), IS_SINGLE_FILE: 'false' },
    // The server knows the worker by this name, and gives it a security policy of its own. Caches keep a file's headers
    // for as long as its name lasts, so a change to that policy needs a change of name.
    worker: { rolldownOptions: { output: { entryFileNames: 'assets/worker-engine-[hash].js' } } },
    build: {
      outDir: WEB_OUT,
      emptyOutDir: true,
      target: BROWSERS,
      assetsInlineLimit: 0,
      // One style sheet, which a guide that is read without scripts needs whole.
      cssCodeSplit: false,
      modulePreload: { polyfill: false },
    },
  };
}
