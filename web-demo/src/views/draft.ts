// The call that the visitor last changed. It lasts for the tab's life, or the page's if the browser stores nothing.

export interface Draft {
  tool: string;
  json: string;
}

const KEY = "symgraft-1 draft";
let latest: Draft | undefined;

export function readDraft(): Draft | undefined {
  try {
    return latest ?? (JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Draft | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeDraft(draft: Draft): void {
  latest = draft;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(draft));
  } catch {
    // It is still in memory.
  }
}
