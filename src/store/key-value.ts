/** A stored value is either one Blob or plain JSON data. */
export interface KeyValueStore {
  get<Value>(key: string): Promise<Value | undefined>;
  /** Atomic: after a crash the key holds its old value or the new one. */
  set(key: string, value: unknown): Promise<void>;
  delete(key: string): Promise<void>;
  keys(prefix: string): Promise<string[]>;
}
