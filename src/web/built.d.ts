/** The id of the engine build that this version of the app ships with. The bundler fills it in. */
declare const ENGINE_BUILD: string;
