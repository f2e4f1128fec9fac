/** A compilation of the engine, in Base64. `scripts/build-library.ts` makes these modules. */
declare module 'engine:*' {
  const base64: string;
  export default base64;
}
