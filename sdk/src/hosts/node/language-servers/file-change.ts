/** LSP's `FileChangeType`. */
export const FileChange = { created: 1, changed: 2, deleted: 3 } as const;
