export interface SearchOptions {
  /** Where the index and the archives of searches are kept. */
  cacheDir?: string;
}

export interface IndexHost {
  close(): Promise<void>;
}
