// A command's result as text.

import { clip, listSome, plural, shorten, TEXT_LIMIT } from "../../base/text.js";
import { STREAMS, type StreamName } from "../../hosts/command-host.js";
import { excerpt } from "./excerpt.js";
import type { ChangedFile, CommandData, Observation, ObservedFailure } from "./result.js";
import type { Sample } from "./stream.js";

const FAILURES_LIMIT = 3000;
const WARNINGS_LIMIT = 1000;
/** Once the checks have passed, their output says little, and with a count of the tests nothing. */
const PASSED_OUTPUT_LIMIT = 400;

export function headline({ handle, status, exit_code, signal, duration_ms }: CommandData): string {
  const state = status === "exited" ? `exited with ${exit_code}${signal ? ` (${signal})` : ""}` : status;
  return `${state} after ${duration_ms < 1000 ? `${duration_ms} ms` : `${(duration_ms / 1000).toFixed(1)} s`}; handle ${handle}`;
}

function failureLine({ path, line, address, message }: ObservedFailure): string {
  const place = path && `${path}${line ? `:${line}` : ""}${address ? ` in ${address}` : ""}`;
  return `- ${place ? `${shorten(place, 300)}: ` : ""}${message}`;
}

function describeObservation({ kind, tests, failures, more_failures = 0, next }: Observation): string[] {
  let room = FAILURES_LIMIT;
  const listed = failures.map(failureLine).filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  const unlisted = failures.length - listed.length + more_failures;
  return [
    tests ? `${kind}: ${tests.passed} passed, ${tests.failed} failed, ${tests.skipped} skipped` : kind,
    ...listed,
    ...(unlisted > 0
      ? [`[cut: ${plural(unlisted, "more failure")}; command_status with action read and a pattern finds them]`]
      : []),
    `Next: ${next}`,
  ];
}

function describeOutput(samples: Record<StreamName, Sample>, handle: string, limit: number): string[] {
  const size = (stream: StreamName): number => samples[stream].whole?.length ?? Number.POSITIVE_INFINITY;
  const parts = STREAMS.filter((stream) => size(stream) > 0).map((stream) => {
    const other = size(stream === "stdout" ? "stderr" : "stdout");
    const shown = excerpt(samples[stream], Math.max(Math.floor(limit / 2), limit - other));
    return { text: `${stream}:\n${shown.trimEnd()}`, isCut: shown !== samples[stream].whole };
  });
  if (parts.length === 0) return ["No output."];
  const howToRead = `[For what was cut: command_status with handle ${handle}, action read, and start_line or pattern]`;
  return [...parts.map((part) => part.text), ...(parts.some((part) => part.isCut) ? [howToRead] : [])];
}

function describeChanges(files: ChangedFile[], howToUndo: string): string[] {
  if (files.length === 0) return [];
  const names = files.map(({ path, status }) => shorten(path, 120) + (status === "modified" ? "" : ` (${status})`));
  return [`Changed ${listSome(names, 8)}. ${howToUndo} takes that back.`];
}

/** All but the output. */
export function summary(data: CommandData, howToUndo: string): string {
  const warnings = data.warnings.map((warning) => `Warning: ${warning}`).join("\n");
  return [
    headline(data),
    ...describeObservation(data.observation),
    ...describeChanges(data.changed_files ?? [], howToUndo),
    ...(warnings ? [clip(warnings, WARNINGS_LIMIT, "no call shows the rest")] : []),
  ].join("\n");
}

export function needsNoOutput({ observation }: CommandData): boolean {
  return observation.kind === "passed" && observation.tests !== undefined;
}

/** For a model. */
export function describeCommand(data: CommandData, samples: Record<StreamName, Sample>): string {
  const lead = summary(data, `undo with handle ${data.handle}`);
  if (needsNoOutput(data)) return lead;
  const room = data.observation.kind === "passed" ? PASSED_OUTPUT_LIMIT : TEXT_LIMIT - lead.length - 150;
  return [lead, ...describeOutput(samples, data.handle, room)].join("\n");
}
