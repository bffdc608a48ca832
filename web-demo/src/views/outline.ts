import type { OutlineSymbol } from "../../../sdk/src/browser.js";
import { button, element, empty, refill, span } from "./dom.js";

const MAX_SYMBOLS = 2000;

export function showOutline(
  parent: HTMLElement,
  symbols: OutlineSymbol[],
  whenEmpty: string,
  onPick: (symbol: OutlineSymbol) => void,
): void {
  const enclosing: OutlineSymbol[] = [];
  const rows = symbols.slice(0, MAX_SYMBOLS).map((symbol) => {
    while (enclosing.length > 0 && !symbol.address.startsWith(`${enclosing.at(-1)?.address}.`)) enclosing.pop();
    const row = button(
      { className: "row", title: symbol.signature, onclick: () => onPick(symbol) },
      span("name", symbol.address),
      span("hint", symbol.kind.replace("_function", "")),
    );
    row.style.setProperty("--depth", String(enclosing.length));
    enclosing.push(symbol);
    return element("li", {}, row);
  });
  refill(parent, rows.length > 0 ? element("ul", {}, ...rows) : empty(whenEmpty));
  if (symbols.length > rows.length) parent.append(empty(`${symbols.length - rows.length} more are not listed.`));
}
