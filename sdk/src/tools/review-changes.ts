import { TimeSlicer } from "../base/scheduling.js";
import { shorten } from "../base/text.js";
import { sinceRevision, sinceStart } from "../services/changes/baseline.js";
import { CommandChanges } from "../services/changes/command-changes.js";
import { History } from "../services/changes/history.js";
import { type ReviewData, review } from "../services/changes/review.js";
import { describeReview } from "../services/changes/review-text.js";
import type { Tool } from "./tool.js";

export interface ReviewInput {
  /** `"start"`, the default, or a git revision. */
  against?: string;
  /** A file or a folder. */
  path?: string;
}

export const reviewChanges: Tool<ReviewInput, ReviewData> = {
  description:
    "See what has changed: a summary by symbol, then the diff. It tells your edits and commands from other people's, and warns if you overwrote theirs. Use it before you finish.",
  readOnly: true,
  inputSchema: {
    type: "object",
    properties: {
      against: { type: "string", description: '"start" (default: since the workspace opened) or a git revision' },
      path: { type: "string", description: "Only this file or folder" },
    },
  },

  run({ against = "", path = "" }, { session, signal }) {
    const revision = /^(start)?$/i.test(against.trim()) ? undefined : against.trim();
    return session.inTurn(async () => {
      const [scope, slicer] = [await session.resolve(path), new TimeSlicer(signal)];
      await session.service(CommandChanges).catchUp();
      const baseline = await (revision
        ? sinceRevision(session, revision, scope, slicer)
        : sinceStart(session, scope, slicer));
      const { data, shown } = await review(session, baseline, slicer);
      const began = baseline.time && `${new Date(baseline.time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
      const since = revision ? `against ${shorten(revision, 80)}` : `since ${began || "the workspace was opened"}`;
      const { cutWarnings = [] } = await session.service(History).notes();
      return { text: describeReview(data, shown, since, scope, cutWarnings), ...data };
    });
  },
};
