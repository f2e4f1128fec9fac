// Reads and rewrites the search's parameters in the engine's source.

export const PARAMETERS_FILE = 'src/engine/core/parameters.ts';

export interface Parameter {
  readonly name: string;
  value: number;
  readonly step: number;
}

const LINE = /^export let (\w+) = (-?\d+); \/\/ ± (\d+)$/gm;

export function parseParameters(source: string): Parameter[] {
  return [...source.matchAll(LINE)].map(([, name = '', value, step]) => ({
    name,
    value: Number(value),
    step: Number(step),
  }));
}

export function withParameters(source: string, parameters: readonly Parameter[]): string {
  return source.replace(LINE, (line, name: string, _value, step: string) => {
    const parameter = parameters.find((known) => known.name === name);
    return parameter ? `export let ${name} = ${Math.round(parameter.value)}; // ± ${step}` : line;
  });
}
