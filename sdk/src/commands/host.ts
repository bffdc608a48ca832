export interface CommandOptions {
  /** With `false`, the tools that run commands give `not_allowed`. */
  commands?: boolean;
}

export interface CommandHost {
  close(): Promise<void>;
}
