const FORMAT_VERSION = 1;

/** State that is still there after a reload. For choices only: losing it must cost nothing. */
export function remembered<Value extends object>(key: string, initial: Value): Value {
  const state = $state(initial);
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? 'null');
    if (stored?.version > FORMAT_VERSION) return state;
    Object.assign(state, stored?.value);
    $effect.root(() => {
      $effect(() => {
        localStorage.setItem(key, JSON.stringify({ version: FORMAT_VERSION, value: state }));
      });
    });
  } catch {
    // Storage is blocked, which the workers report.
  }
  return state;
}
