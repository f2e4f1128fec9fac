import ts from 'typescript';

/** Type-checks the page against its catalogues. Throws if a language lacks a message, or the page uses an unknown one. */
export function checkMessages(host: Pick<ts.System, 'readFile'> = ts.sys, only = /./): void {
  const { config } = ts.readConfigFile('src/web/tsconfig.json', ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ts.sys.resolvePath('src/web'));
  const compilerHost = ts.createCompilerHost(options);
  compilerHost.readFile = host.readFile;
  const diagnostics = ts.getPreEmitDiagnostics(
    ts.createProgram(
      fileNames.filter((name) => only.test(name)),
      options,
      compilerHost,
    ),
  );
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, compilerHost));
}
