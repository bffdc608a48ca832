// What a caller may give any call, and what each returns.

export interface Progress {
  message: string;
  done?: number;
  total?: number;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
}

export type Output<Data> = Data & { text: string };
