// A command's state as a result.

import type { CommandStatus } from "../../../wasm/bindings.js";
import type { Output } from "../../base/call.js";
import { messageOf } from "../../base/errors.js";
import type { ProcessExit, StreamName } from "../../hosts/command-host.js";
import type { Session } from "../session.js";
import { asText, excerpt } from "./excerpt.js";
import { observe } from "./observation.js";
import type { ChangedFile, CommandData, Observation } from "./result.js";
import { describeCommand } from "./result-text.js";
import type { Sample } from "./stream.js";

const STREAM_LIMIT = 8000;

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
  return { text: describeCommand(data, samples), ...data };
}
