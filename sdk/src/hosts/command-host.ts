export const STREAMS = ["stdout", "stderr"] as const;
export type StreamName = (typeof STREAMS)[number];

export interface ProcessRequest {
  /** A line for the host's shell. */
  command: string;
  /** A folder that exists, relative to the root. */
  cwd: string;
  env: Record<string, string>;
  /** The bytes are valid only during the call. A background child may write after the exit. */
  onOutput(stream: StreamName, bytes: Uint8Array): void;
}

export interface ProcessExit {
  /** 128 plus the signal's number, if a signal ended it. */
  code: number;
  signal?: string;
}

export interface HostProcess {
  /** Settles once the shell has ended and what it wrote is delivered. Rejects if it could not start. */
  readonly exited: Promise<ProcessExit>;
  /**
   * Ends every process that the command started, by force after two seconds, and also after the exit.
   * Gives false if one could not be ended.
   */
  stop(): Promise<boolean>;
}

/** Bytes that can only be added to. */
export interface LogFile {
  /** Returns false, and counts none of the bytes as stored, if they could not all be stored. */
  append(bytes: Uint8Array): boolean;
  read(offset: number, length: number): Uint8Array;
  remove(): void;
}

export interface CommandHost {
  start(request: ProcessRequest): HostProcess;
  createLog(): LogFile;
  /** Stops every process, and removes every log. */
  close(): Promise<void>;
}
