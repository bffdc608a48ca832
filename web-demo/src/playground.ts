// What happens when the visitor picks an example, runs a call or opens files.
import sampleFiles from "built:sample";
import { messageOf } from "../../sdk/src/base/errors.js";
import { plural } from "../../sdk/src/base/text.js";
import { ask } from "./engine.js";
import { EXAMPLES, type Example, type Input } from "./examples.js";
import type { Upload } from "./own-files.js";
import { Project } from "./project.js";
import { type Outcome, perform } from "./steps.js";
import { CallPanel } from "./views/call.js";
import { button, element, find, span } from "./views/dom.js";
import { showResults } from "./views/results.js";
import { Workbench } from "./views/workbench.js";

const SAMPLE = new Map(Object.entries(sampleFiles).map(([path, text]) => [path, new TextEncoder().encode(text)]));
const SOURCE_FILE = /\.([cm]?[jt]sx?|pyi?)$/i;

function tell(title: string, text: string, isError = false): void {
  find("#story-title").textContent = title;
  find("#story-text").textContent = text;
  find(".story[role]").classList.toggle("error", isError);
}

function tellError(error: unknown): void {
  tell("That did not work", messageOf(error), true);
}

export class Playground {
  /** The visitor's files stay open beside the sample, so that an example never costs them their edits. */
  readonly #projects = new Map<string, Project>();
  readonly #workbench: Workbench = new Workbench((path, symbol) => this.#call.aimAt(path, symbol), tellError);
  readonly #call = new CallPanel(
    () => this.#workbench.path,
    (tool, input) => this.run("Your call", tool, input),
  );
  readonly #switcher = find<HTMLSelectElement>("#project");
  readonly #budget = find<HTMLInputElement>("#budget input");
  #queue = Promise.resolve();
  #waiting = 0;

  constructor() {
    const buttons = EXAMPLES.map((example, index) =>
      button({ value: example.id, onclick: () => this.play(example) }, span("number", `${index + 1}`), example.name),
    );
    find("#examples").append(...buttons);
    this.#switcher.onchange = () => {
      const project = this.#projects.get(this.#switcher.value);
      if (project) this.#inTurn(() => this.#browse(project, ""));
    };
  }

  get hasOwnChanges(): boolean {
    return Boolean(this.#projects.get("own")?.changes().length);
  }

  play(example: Example): void {
    this.#inTurn(async () => {
      const project = await Project.open("sample", "Sample shop", SAMPLE);
      this.#use(project, example);
      // The outline starts the engine, so that no step's time includes that.
      await this.#workbench.open(example.path);
      const outcomes: Outcome[] = [];
      for (const step of example.steps) outcomes.push(await perform(project, step));
      const last = example.steps.at(-1);
      if (last?.kind === "call") this.#call.set(last.tool, last.input);
      tell(example.title, example.text);
      await this.#workbench.open(example.path, example.symbol);
      this.#show(outcomes);
    });
  }

  run(label: string, tool: string, input: Input): void {
    this.#inTurn(async () => {
      await this.#runNow(label, tool, input);
      // On a small screen the answer is far from the button.
      find(".results").scrollIntoView({ block: "nearest" });
    });
  }

  openOwn(reading: Promise<Upload>): void {
    this.#inTurn(async () => {
      const { name, files, note } = await reading;
      if (files.size === 0) throw new Error(`There was no file to open. ${note}`);
      if (this.hasOwnChanges && !confirm("This replaces the files that you opened before, and your changes to them.")) {
        return;
      }
      await this.#browse(await Project.open("own", name, files), note);
    });
  }

  downloadPatch(): void {
    this.#inTurn(async () => {
      const patch = await ask("patch", this.#workbench.project?.changes() ?? []);
      const href = URL.createObjectURL(new Blob([patch], { type: "text/x-patch" }));
      element("a", { href, download: "symgraft.patch" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
        main.ariaBusy = String(--this.#waiting > 0);
      });
  }

  async #runNow(label: string, tool: string, input: Input): Promise<void> {
    const { project } = this.#workbench;
    if (!project) return;
    const outcome = await perform(project, { kind: "call", label, tool, input });
    await this.#workbench.refresh();
    this.#show([outcome]);
    if (tool === "review_changes") this.#workbench.showAllChanges();
  }

  async #browse(project: Project, note: string): Promise<void> {
    const paths = [...project.files.keys()].sort();
    const path = paths.find((candidate) => SOURCE_FILE.test(candidate)) ?? paths[0] ?? "";
    this.#use(project);
    this.#call.reset("ast_edit", path);
    this.#show([]);
    const next = "Pick a symbol in the outline, run an edit, then download the result as a patch for git apply.";
    tell(`${project.name}: ${plural(paths.length, "file")}`, `${next} ${note}`.trimEnd());
    await this.#workbench.open(path);
  }

  #use(project: Project, example?: Example): void {
    this.#projects.set(project.id, project);
    this.#workbench.project = project;
    this.#switcher.replaceChildren(...[...this.#projects.values()].map(({ id, name }) => new Option(name, id)));
    this.#switcher.value = project.id;
    this.#switcher.hidden = this.#projects.size < 2;
    for (const choice of find("#examples").querySelectorAll("button")) {
      choice.ariaCurrent = String(choice.value === example?.id);
    }
  }

  #show(outcomes: Outcome[]): void {
    const last = outcomes.at(-1);
    showResults(find("#steps"), outcomes);
    this.#workbench.showEdit(last?.changes ?? [], last?.report?.written === false ? "dry run, not written" : "");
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
      slider.max = String(Math.max(tokens, this.#workbench.project?.id === "own" ? 2000 : 500));
      slider.value = String(tokens);
    }
    slider.oninput = () => {
      const wanted = { ...input, max_tokens: slider.valueAsNumber };
      this.#inTurn(async () => {
        if (slider.valueAsNumber !== wanted.max_tokens) return;
        this.#call.set("repo_map", wanted);
        await this.#runNow("Map the project", "repo_map", wanted);
      });
    };
  }
}
