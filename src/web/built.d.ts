/** The id of the engine build that this version of the app ships with. The bundler fills it in. */
declare const ENGINE_BUILD: string;

/** Whether this is `senk.html`, which has no server. The bundler fills it in, and drops the code that it rules out. */
declare const IS_SINGLE_FILE: boolean;
