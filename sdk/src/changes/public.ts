// What the package exports of this area.
export type { Author, ChangedSymbol, SymbolChange } from "../../wasm/bindings.js";
export type { Changes } from "./changes.js";
export type { GitHost, RevisionFile, StartHost } from "./host.js";
export type { ReviewData, ReviewedFile } from "./review.js";
