// What the package exports of this area.
export type { FindReferencesData, FindReferencesInput, Reference } from "./find-references.js";
