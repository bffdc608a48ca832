// The projects that are open, and the list that switches between them. One with the visitor's work goes only when they close it.
import { Project } from "./project.js";
import { ProjectStorage } from "./storage.js";
import { find } from "./views/dom.js";

export class Projects {
  readonly storage: ProjectStorage;
  readonly #switcher = find<HTMLSelectElement>("#project");
  /** The one that was shown last comes last. */
  #all: Project[] = [];

  constructor(onSwitch: (project: Project) => void, onStorageFailure: () => void) {
    this.storage = new ProjectStorage(onStorageFailure);
    this.#switcher.onchange = () => {
      const chosen = this.#all.find(({ id }) => id === this.#switcher.value);
      if (chosen) onSwitch(chosen);
    };
  }

  get current(): Project | undefined {
    return this.#all.at(-1);
  }

  /** The one whose changes the visitor would take away: theirs, also while an example is shown. */
  get toExport(): Project | undefined {
    const { current } = this;
    return (current?.isOwn ? undefined : this.#all.findLast((it) => it.isOwn && it.changes().length > 0)) ?? current;
  }

  async restore(): Promise<void> {
    this.#all = (await this.storage.load()).map((stored) => new Project(this.storage, stored));
  }

  use(project: Project): void {
    this.#all = [...this.#all.filter((other) => other !== project), project];
    project.store();
    this.draw();
  }

  /** From the visitor's first change on, a sample is theirs. */
  adopt(project: Project, name: string): void {
    if (project.isOwn) return;
    const count = this.#all.filter((other) => other.name.startsWith(name)).length;
    Object.assign(project, { isOwn: true, name: count > 0 ? `${name} (${count + 1})` : name });
    project.store();
    this.draw();
  }

  async close(isGone: (project: Project) => boolean): Promise<void> {
    const gone = this.#all.filter(isGone);
    this.#all = this.#all.filter((project) => !gone.includes(project));
    this.draw();
    await Promise.all(gone.map((project) => project.close()));
  }

  draw(): void {
    const { current, toExport } = this;
    const byAge = this.#all.toSorted((a, b) => (a.id < b.id ? -1 : 1));
    this.#switcher.replaceChildren(...byAge.map(({ id, name }) => new Option(name, id, false, id === current?.id)));
    this.#switcher.hidden = this.#all.length < 2 && !current?.isOwn;
    find("#close").hidden = !current?.isOwn;
    for (const id of ["#download", "#save"]) {
      Object.assign(find(id), { disabled: !toExport?.changes().length, title: `The changes in: ${toExport?.name}` });
    }
  }
}
