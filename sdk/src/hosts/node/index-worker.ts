// The entry of an indexing thread.
export {};
