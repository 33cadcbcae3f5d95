/** A cache keyed by a path of values. It builds no key string, which would cost more than a launch. */
export class PathCache<Value> {
  value?: Value;
  private children?: Map<unknown, PathCache<Value>>;

  at(key: unknown): PathCache<Value> {
    this.children ??= new Map();
    let child = this.children.get(key);
    if (!child) this.children.set(key, (child = new PathCache()));
    return child;
  }

  /** Follows the contents of plain data, so that equal data leads to one place. */
  along(data: unknown): PathCache<Value> {
    if (typeof data !== 'object') return this.at(data);
    let node = this.at(Object);
    for (const key in data) node = node.at(key).along(data[key as keyof object]);
    return node.at(null);
  }
}
