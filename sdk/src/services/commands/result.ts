// What the caller learns of a command.

import type { CommandStatus, ObservationKind, TestCounts } from "../../../wasm/bindings.js";
import type { FileStatus } from "../changes/status.js";

export interface ChangedFile {
  path: string;
  status: FileStatus;
}

export interface ObservedFailure {
  /** Absent if the output names no file. */
  path?: string;
  line?: number;
  /** The symbol that holds the line, as `read_code` takes it. */
  address?: string;
  /** The test's name, with which `message` begins too. */
  test?: string;
  message: string;
}

export interface Observation {
  kind: ObservationKind;
  tests?: TestCounts;
  failures: ObservedFailure[];
  /** How many failures were read but not listed. */
  more_failures?: number;
  /** What to do now. */
  next: string;
}

export interface CommandData {
  status: CommandStatus;
  /** `null` unless `status` is `exited`. */
  exit_code: number | null;
  /** The signal that ended it, such as `SIGSEGV`. */
  signal?: string;
  /** At most 8,000 characters: the head, the tail and the failures, with each cut marked. */
  stdout: string;
  stderr: string;
  /** Whether `stdout` or `stderr` was cut. */
  output_truncated: boolean;
  handle: string;
  duration_ms: number;
  observation: Observation;
  /** Once it has ended: the files that changed while it ran, without ignored ones. */
  changed_files?: ChangedFile[];
  warnings: string[];
}
