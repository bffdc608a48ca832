// A command's state as a result: the data, and the text that a model reads.

import type { CommandStatus } from "../../../wasm/bindings.js";
import type { Output } from "../../base/call.js";
import { messageOf } from "../../base/errors.js";
import { clip, listSome, plural, shorten, TEXT_LIMIT } from "../../base/text.js";
import type { ProcessExit, StreamName } from "../../hosts/command-host.js";
import { STREAMS } from "../../hosts/command-host.js";
import type { Session } from "../session.js";
import { asText, excerpt } from "./excerpt.js";
import { observe } from "./observation.js";
import type { ChangedFile, CommandData, Observation, ObservedFailure } from "./result.js";
import type { Sample } from "./stream.js";

const STREAM_LIMIT = 8000;
const FAILURES_LIMIT = 3000;
const WARNINGS_LIMIT = 1000;
/** Once the checks have passed, their output says little, and with a count of the tests nothing. */
const PASSED_OUTPUT_LIMIT = 400;

export interface Snapshot {
  handle: string;
  command: string;
  cwd: string;
  status: CommandStatus;
  exit: ProcessExit | undefined;
  durationMs: number;
  samples: Record<StreamName, Sample>;
  isStoppedByUser?: boolean;
  changedFiles?: ChangedFile[] | undefined;
  warnings: string[];
}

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

function describeOutput({ samples, handle }: Snapshot, limit: number): string[] {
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

export function describeChanges({ changed_files: files = [], handle }: CommandData): string[] {
  if (files.length === 0) return [];
  const names = files.map(({ path, status }) => shorten(path, 120) + (status === "modified" ? "" : ` (${status})`));
  return [`Changed ${listSome(names, 8)}. undo with handle ${handle} takes that back.`];
}

function describe(data: CommandData, snapshot: Snapshot): string {
  const warnings = data.warnings.map((warning) => `Warning: ${warning}`).join("\n");
  const lead = [
    headline(data),
    ...describeObservation(data.observation),
    ...describeChanges(data),
    ...(warnings ? [clip(warnings, WARNINGS_LIMIT, "no call shows the rest")] : []),
  ].join("\n");
  if (data.observation.kind === "passed" && data.observation.tests) return lead;
  const room = data.observation.kind === "passed" ? PASSED_OUTPUT_LIMIT : TEXT_LIMIT - lead.length - 150;
  return [lead, ...describeOutput(snapshot, room)].join("\n");
}

export async function report(session: Session, snapshot: Snapshot): Promise<Output<CommandData>> {
  const { handle, command, cwd, status, exit, samples, warnings } = snapshot;
  const request = {
    command,
    status,
    exit_code: exit?.code,
    stdout: asText(samples.stdout),
    stderr: asText(samples.stderr),
  };
  // The command has run, so its output must reach the caller even if the engine fails on it.
  const observation = await observe(session, cwd, request).catch(
    (error): Observation => ({ kind: "unknown", failures: [], next: `Judge by the output. ${messageOf(error)}` }),
  );
  if (snapshot.isStoppedByUser)
    observation.next = "The user stopped it. Do not start it again; ask them what they want.";
  const stdout = excerpt(samples.stdout, STREAM_LIMIT);
  const stderr = excerpt(samples.stderr, STREAM_LIMIT);
  const data: CommandData = {
    status,
    exit_code: exit?.code ?? null,
    ...(exit?.signal && { signal: exit.signal }),
    stdout,
    stderr,
    output_truncated: stdout !== samples.stdout.whole || stderr !== samples.stderr.whole,
    handle,
    duration_ms: Math.round(snapshot.durationMs),
    observation,
    ...(snapshot.changedFiles && { changed_files: snapshot.changedFiles }),
    warnings,
  };
  return { text: describe(data, snapshot), ...data };
}
