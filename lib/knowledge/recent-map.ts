/** A cache that forgets the entry used longest ago. */
export class RecentMap<Value> {
  private readonly entries = new Map<string, Value>();

  constructor(private readonly capacity: number) {}

  get(key: string): Value | undefined {
    const value = this.entries.get(key);
    return value === undefined ? undefined : this.set(key, value);
  }

  set(key: string, value: Value): Value {
    this.entries.delete(key);
    this.entries.set(key, value);
    const [oldest] = this.entries.keys();
    if (oldest !== undefined && this.entries.size > this.capacity) this.entries.delete(oldest);
    return value;
  }

  /** Keeps work that is under way, so that callers share it, and forgets it if it fails. */
  keep(key: string, work: Value & Promise<unknown>): Value {
    work.catch(() => this.entries.delete(key));
    return this.set(key, work);
  }
}
