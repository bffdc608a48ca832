import type { Item } from "./item.js";
export * from "./more.js";

export interface Priced {
  readonly price: number;
  total(rate?: number): { net: number };
}
type Shape = { sides: number; area(): number };
type Listener = (event: string, ...rest: unknown[]) => void;
enum Size {
  Small,
  Large = 2,
}
declare global {
  var debug: boolean;
}
export namespace Shop.Admin {
  export const open = (() => true) as () => boolean;
}

export function parse(text: string): Item;
export function parse(text: unknown): unknown {
  const local = text;
  for (const key of [local]) console.log(`${key}`);
  return local;
}

@sealed
export abstract class Cart<T> {
  @observed items: T[] = [];
  constructor(@Inject() private readonly owner: string) {}
  abstract clear(): void;
  @logged({ when() {} })
  @timed
  add(item: T): asserts item {}
}

export default { name: "cart", start() {} };
