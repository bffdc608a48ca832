// What happens when the visitor picks an example, runs a call or opens files.
import sampleFiles from "built:sample";
import { messageOf } from "../../sdk/src/base/errors.js";
import { plural } from "../../sdk/src/base/text.js";
import { languageOf } from "../../sdk/src/engine/languages.js";
import type { FileChange } from "../../sdk/src/hosts/host.js";
import { ask } from "./engine.js";
import { EXAMPLES, type Example, type Input } from "./examples.js";
import type { Upload } from "./own-files.js";
import { Project } from "./project.js";
import { Projects } from "./projects.js";
import { folderPicker, saveInto } from "./save.js";
import { type Outcome, perform } from "./steps.js";
import { CallPanel } from "./views/call.js";
import { button, element, find, span } from "./views/dom.js";
import { showResults } from "./views/results.js";
import { Workbench } from "./views/workbench.js";

const SAMPLE = new Map(Object.entries(sampleFiles).map(([path, text]) => [path, new TextEncoder().encode(text)]));
const EDITED_SAMPLE = "Your edits of the sample";

function tell(title: string, text: string, isError = false): void {
  find("#story-title").textContent = title;
  find("#story-text").textContent = text;
  find(".story[role]").classList.toggle("error", isError);
}

function tellError(error: unknown): void {
  tell("That did not work", messageOf(error), true);
}

export class Playground {
  readonly #projects = new Projects(
    (project) => this.#inTurn(() => this.#browse(project, "")),
    () => tell("This browser does not store your work", "Download the patch before you leave the page.", true),
  );
  readonly #workbench: Workbench = new Workbench({
    onPick: (path, symbol) => this.#call.aimAt(path, symbol),
    onType: (project) => this.#projects.adopt(project, EDITED_SAMPLE),
    onRefresh: () => this.#projects.draw(),
    onError: tellError,
  });
  readonly #call = new CallPanel(
    () => this.#workbench.path,
    (tool, input) => this.run("Your call", tool, input),
  );
  readonly #budget = find<HTMLInputElement>("#budget input");
  #queue = Promise.resolve();
  #waiting = 0;

  constructor() {
    const buttons = EXAMPLES.map((example, index) =>
      button({ value: example.id, onclick: () => this.play(example) }, span("number", `${index + 1}`), example.name),
    );
    find("#examples").append(...buttons);
  }

  /** Whether leaving the page now would lose something. */
  get hasUnstored(): boolean {
    return this.#projects.storage.isBehind || this.#workbench.editor.hasUnwritten;
  }

  /** Goes on with the visitor's work, or else plays the first example. */
  start(): void {
    this.#inTurn(async () => {
      await this.#projects.restore();
      const { current } = this.#projects;
      if (current) await this.#browse(current, "It is as you left it.");
      else if (EXAMPLES[0]) this.play(EXAMPLES[0]);
    });
  }

  play(example: Example): void {
    this.#inTurn(async () => {
      const project = new Project(this.#projects.storage, { name: "Sample shop", original: SAMPLE });
      this.#use(project, example);
      // The outline starts the engine, so that no step's time includes that.
      await this.#workbench.open(example.path);
      const outcomes: Outcome[] = [];
      for (const step of example.steps) outcomes.push(await perform(project, step));
      const last = example.steps.at(-1);
      if (last?.kind === "call") this.#call.set(last.tool, last.input);
      tell(example.title, example.text);
      await this.#workbench.open(example.path, example.symbol);
      await this.#show(outcomes);
      await this.#projects.close((other) => other !== project && !other.isOwn);
    });
  }

  run(label: string, tool: string, input: Input): void {
    this.#inTurn(async () => {
      const outcome = await this.#runNow(label, tool, input);
      if (outcome?.report?.written && tool !== "undo" && this.#projects.current)
        this.#projects.adopt(this.#projects.current, EDITED_SAMPLE);
      tell(tool === "undo" ? "Undo" : `Your call of ${tool}`, "The answer below is exactly what a model would get.");
      this.#markExample();
      // On a small screen the answer is far from the button.
      find(".results").scrollIntoView({ block: "nearest" });
    });
  }

  openOwn(reading: Promise<Upload>): void {
    this.#inTurn(async () => {
      const { name, files, note } = await reading;
      if (files.size === 0) throw new Error(`There was no file to open. ${note}`);
      await this.#browse(
        Object.assign(new Project(this.#projects.storage, { name, original: files }), { isOwn: true }),
        note,
      );
    });
  }

  closeProject(): void {
    this.#inTurn(async () => {
      const { current } = this.#projects;
      if (current?.changes().length && !confirm(`This drops the changes in "${current.name}" for good.`)) return;
      await this.#projects.close((project) => project === current);
      const next = this.#projects.current;
      if (next) await this.#browse(next, "");
      else if (EXAMPLES[0]) this.play(EXAMPLES[0]);
    });
  }

  downloadPatch(): void {
    this.#inTurn(async () => {
      const href = URL.createObjectURL(await ask("patch", this.#projects.toExport?.changes() ?? []));
      element("a", { href, download: "symgraft.patch" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    });
  }

  saveToFolder(): void {
    // The browser shows its picker only during the click.
    const picking = folderPicker()?.({ mode: "readwrite" }).catch((error: unknown) => {
      if (!(error instanceof DOMException && error.name === "AbortError")) tellError(error);
    });
    this.#inTurn(async () => {
      const [folder, project] = [await picking, this.#projects.toExport];
      if (!folder || !project) return;
      const saved: FileChange[] = [];
      try {
        await saveInto(folder, project.original, project.changes(), (change) => saved.push(change));
        tell(`Saved ${plural(saved.length, "file")} in ${folder.name}`, `They came from: ${project.name}.`);
      } catch (error) {
        const outcome =
          saved.length > 0 ? ` Only ${plural(saved.length, "file")} saved; the rest are still marked as changed.` : "";
        throw new Error(messageOf(error) + outcome);
      } finally {
        project.noteSaved(saved);
        await this.#workbench.refresh();
      }
    });
  }

  /** One thing at a time, in the order asked. */
  #inTurn(work: () => Promise<void>): void {
    const main = find("main");
    this.#waiting++;
    main.ariaBusy = "true";
    this.#queue = this.#queue
      .then(work)
      .catch(tellError)
      .then(() => {
        this.#workbench.editor.flush();
        main.ariaBusy = String(--this.#waiting > 0);
      });
  }

  async #runNow(label: string, tool: string, input: Input): Promise<Outcome | undefined> {
    const { project } = this.#workbench;
    if (!project) return undefined;
    const outcome = await perform(project, { kind: "call", label, tool, input });
    await this.#workbench.refresh();
    await this.#show([outcome]);
    if (tool === "review_changes") this.#workbench.showAllChanges();
    return outcome;
  }

  async #browse(project: Project, note: string): Promise<void> {
    const paths = [...project.files.keys()].sort();
    const path =
      project.changes().find(({ after }) => after)?.path ??
      paths.find((candidate) => languageOf(candidate)) ??
      paths[0] ??
      "";
    this.#use(project);
    this.#call.reset("ast_edit", path);
    await this.#show([]);
    const next = "Pick a symbol in the outline, run an edit, then download the result as a patch for git apply.";
    tell(`${project.name}: ${plural(paths.length, "file")}`, `${next} ${note}`.trimEnd());
    await this.#workbench.open(path);
  }

  #use(project: Project, example?: Example): void {
    this.#projects.use(project);
    this.#workbench.project = project;
    this.#markExample(example);
  }

  #markExample(example?: Example): void {
    for (const choice of find("#examples").querySelectorAll("button")) {
      choice.ariaCurrent = String(choice.value === example?.id);
    }
  }

  async #show(outcomes: Outcome[]): Promise<void> {
    const last = outcomes.at(-1);
    showResults(find("#steps"), outcomes);
    await this.#workbench.showEdit(last?.changes ?? [], last?.report?.written === false ? "dry run, not written" : "");
    const map = last?.step.kind === "call" && last.step.tool === "repo_map" ? last.step.input : undefined;
    find("#budget").hidden = !map;
    find("main").classList.toggle("mapping", Boolean(map));
    if (map) this.#offerBudget(map);
  }

  #offerBudget(input: Input): void {
    const slider = this.#budget;
    const tokens = Number(input.max_tokens) || 1500;
    find("#budget output").textContent = `${tokens} tokens`;
    // While more moves wait their turn, the slider is ahead of this result.
    if (this.#waiting === 1) {
      slider.max = String(Math.max(tokens, this.#workbench.project?.original === SAMPLE ? 600 : 2000));
      slider.value = String(tokens);
    }
    slider.oninput = () => {
      const wanted = { ...input, max_tokens: slider.valueAsNumber };
      this.#inTurn(async () => {
        if (slider.valueAsNumber !== wanted.max_tokens) return;
        this.#call.adjust("repo_map", "max_tokens", wanted.max_tokens);
        await this.#runNow("Map the project", "repo_map", wanted);
      });
    };
  }
}
