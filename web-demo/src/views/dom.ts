// Elements are built from nodes and strings, never from markup, so a file's name or content stays text.

type Child = Node | string | false | undefined;
type Properties<Tag extends keyof HTMLElementTagNameMap> = Partial<HTMLElementTagNameMap[Tag]>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Properties<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

export function button(properties: Properties<"button">, ...children: Child[]): HTMLButtonElement {
  return element("button", { type: "button", ...properties }, ...children);
}

export function span(className: string, text: string): HTMLSpanElement {
  return element("span", { className }, text);
}

export function empty(text: string): HTMLElement {
  return element("p", { className: "empty" }, text);
}

export function find<Found extends HTMLElement = HTMLElement>(selector: string): Found {
  const found = document.querySelector<Found>(selector);
  if (!found) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Replaces a list's content, and keeps the keyboard's place on the entry with the same title. */
export function refill(list: HTMLElement, ...children: Node[]): void {
  const active = document.activeElement;
  const title = active instanceof HTMLElement && list.contains(active) && active.title;
  list.replaceChildren(...children);
  if (title) [...list.querySelectorAll<HTMLElement>("[title]")].find((entry) => entry.title === title)?.focus();
}
