/** Keeps the screen on during `work`, since a laptop that sleeps stops training. */
export async function stayAwake<Result>(work: () => Promise<Result>): Promise<Result> {
  // A browser may refuse, and always does while the tab is hidden.
  const request = () => navigator.wakeLock?.request().catch(() => undefined);
  let lock = request();
  // Hiding the tab releases the lock.
  const renew = (): unknown => document.hidden || (lock = request());
  document.addEventListener('visibilitychange', renew);
  try {
    return await work();
  } finally {
    document.removeEventListener('visibilitychange', renew);
    await (await lock)?.release();
  }
}
