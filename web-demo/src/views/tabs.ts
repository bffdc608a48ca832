import { find } from "./dom.js";

const ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A tab list, whose tabs name their panels in `aria-controls`. */
export class Tabs {
  readonly #tabs: Map<string, HTMLButtonElement>;
  current: string;

  /** `onSelect` prepares a panel before it is shown, or refuses with false. */
  constructor(
    list: HTMLElement,
    readonly onSelect: (panel: string) => boolean,
  ) {
    const tabs = [...list.querySelectorAll("button")];
    this.#tabs = new Map(tabs.map((tab) => [tab.getAttribute("aria-controls") ?? "", tab]));
    this.current = [...this.#tabs.keys()][0] ?? "";
    for (const [index, [panel, tab]] of [...this.#tabs].entries()) {
      tab.onclick = () => this.select(panel);
      tab.onkeydown = ({ key }) => {
        const next = key in ARROWS ? tabs.at((index + (ARROWS[key] ?? 0)) % tabs.length) : undefined;
        next?.focus();
        next?.click();
      };
    }
    this.#mark();
  }

  select(panel: string): void {
    if (!this.onSelect(panel)) return;
    this.current = panel;
    this.#mark();
  }

  #mark(): void {
    for (const [panel, tab] of this.#tabs) {
      const isCurrent = panel === this.current;
      tab.ariaSelected = String(isCurrent);
      tab.tabIndex = isCurrent ? 0 : -1;
      find(`#${panel}`).hidden = !isCurrent;
    }
  }
}
