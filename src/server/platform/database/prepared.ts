// Queries that run for every game, each built once. A short query on SQLite then takes 7 µs of CPU, and not 25.

import { type Compilable, type QueryResult, sql } from 'kysely';
import { type Database, isPostgres } from './tables.ts';

const PLACEHOLDER = '\0';

/**
 * `build` is called once for each kind of database, with placeholders for the arguments. It may only pass them on as
 * values: it cannot look at them, or compute with them.
 */
export function prepared<Args extends object, Row>(build: (db: Database, args: Args) => Compilable<Row>) {
  const placeholders = new Proxy({} as Args, { get: (_, name) => PLACEHOLDER + String(name) });
  const compile = (db: Database) => {
    const compiled = build(db, placeholders).compile();
    const readers = compiled.parameters.map((value) => {
      const name = typeof value === 'string' && value.startsWith(PLACEHOLDER) && (value.slice(1) as keyof Args);
      return name ? (args: Args) => args[name] : () => value;
    });
    return { compiled, readers };
  };
  const compiledQueries = new Map<boolean, ReturnType<typeof compile>>();
  return (db: Database, args: Args): Promise<QueryResult<Row>> => {
    let query = compiledQueries.get(isPostgres(db));
    if (!query) {
      query = compile(db);
      compiledQueries.set(isPostgres(db), query);
    }
    return db.executeQuery<Row>({ ...query.compiled, parameters: query.readers.map((read) => read(args)) });
  };
}

/** As `in`, but with the list as one value, so that the query is the same for any length. */
export const isAnyOf = (db: Database, column: string, values: readonly string[]) =>
  isPostgres(db)
    ? sql<boolean>`${sql.ref(column)} = any(${values})`
    : sql<boolean>`${sql.ref(column)} in (select value from json_each(${values}))`;
