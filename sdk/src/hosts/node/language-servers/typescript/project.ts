// One program: a tsconfig's, or that of the files which no tsconfig takes.
import type * as TypeScript from "typescript";
import type { Files } from "./files.js";

export interface Layout extends Pick<TypeScript.ParsedCommandLine, "options" | "projectReferences" | "errors"> {
  roots: Set<string>;
}

export class Project {
  #service: TypeScript.LanguageService | undefined;
  #servedLayout: Layout | undefined;
  #builder: TypeScript.SemanticDiagnosticsBuilderProgram | undefined;
  #builtFileNames = "";
  #version = 0;

  constructor(
    readonly files: Files,
    readonly registry: TypeScript.DocumentRegistry,
    readonly folder: string,
    public layout: Layout,
  ) {}

  /** Any file may have changed. */
  touch(): void {
    this.#version++;
  }

  /** A new layout gets a new service, which resolves each import anew. The registry keeps the parsed files. */
  get service(): TypeScript.LanguageService {
    if (this.#service && this.#servedLayout === this.layout) return this.#service;
    const service = this.files.ts.createLanguageService(this.#host(), this.registry);
    service.getProgram();
    this.#service?.dispose();
    [this.#service, this.#servedLayout] = [service, this.layout];
    return service;
  }

  sourceOf(file: string): TypeScript.SourceFile | undefined {
    return this.service.getProgram()?.getSourceFile(file);
  }

  /** As with `tsc --incremental`, a file is checked again only if the declarations that it sees have changed. */
  diagnostics(file: string): TypeScript.Diagnostic[] {
    const { ts } = this.files;
    const [program, source] = [this.service.getProgram(), this.sourceOf(file)];
    if (!program || !source) throw new Error("the file is in no program");
    if (this.#builder?.getProgram() !== program) {
      // The builder misses a file that comes or goes behind an `export *`.
      const fileNames = program
        .getSourceFiles()
        .map(({ fileName }) => fileName)
        .sort()
        .join("\n");
      if (fileNames !== this.#builtFileNames) this.#builder = undefined;
      this.#builtFileNames = fileNames;
      const host: TypeScript.BuilderProgramHost = ts.sys.createHash ? { createHash: ts.sys.createHash } : {};
      this.#builder = ts.createSemanticDiagnosticsBuilderProgram(program, host, this.#builder);
      // This drops what is out of date, and checks nothing.
      while (this.#builder.getSemanticDiagnosticsOfNextAffectedFile(undefined, () => true));
    }
    return [...program.getSyntacticDiagnostics(source), ...this.#builder.getSemanticDiagnostics(source)];
  }

  #host(): TypeScript.LanguageServiceHost & { useSourceOfProjectReferenceRedirect(): boolean } {
    const { files, layout, folder } = this;
    const { ts } = files;
    const drafts = files.drafts();
    return {
      getProjectVersion: () => `${this.#version} ${layout.roots.size}`,
      getCompilationSettings: () => layout.options,
      getProjectReferences: () => layout.projectReferences,
      // As in an editor, a referenced project counts as it is now, and not as it was last built.
      useSourceOfProjectReferenceRedirect: () => true,
      getScriptFileNames: () => [...layout.roots].filter(files.exists),
      getScriptVersion: (file) => String(files.current(file).version),
      getScriptSnapshot(file) {
        const { text } = files.current(file);
        return text === undefined ? undefined : ts.ScriptSnapshot.fromString(text);
      },
      getCurrentDirectory: () => folder,
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      useCaseSensitiveFileNames: () => ts.sys.useCaseSensitiveFileNames,
      fileExists: files.exists,
      readFile: files.read,
      directoryExists: (path) => ts.sys.directoryExists(path) || drafts.some((file) => file.startsWith(`${path}/`)),
      getDirectories: ts.sys.getDirectories,
      readDirectory: ts.sys.readDirectory,
      realpath: (path) => ts.sys.realpath?.(path) ?? path,
    };
  }
}
