export interface GitHost {
  readonly root: string;
}
