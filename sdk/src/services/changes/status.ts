export type FileStatus = "added" | "deleted" | "modified";

/** Each side is whatever is known of the file then, or nothing if it did not exist. */
export function statusOf(before: object | null | undefined, after: object | null | undefined): FileStatus {
  return !before ? "added" : !after ? "deleted" : "modified";
}
