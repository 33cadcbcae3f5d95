<!-- @component Keeps the page for offline use. A new version waits until it can disturb nothing. -->
<script lang="ts">
  import ProblemNotice from './components/ProblemNotice.svelte';
  import { training } from './training.svelte.ts';

  /** Every open tab shares this lock. */
  const TAB_LOCK = 'open-tabs';
  let waiting = $state.raw<ServiceWorker | null>();
  let blocked = $state(false);

  async function keepOffline(): Promise<void> {
    void navigator.locks.request(TAB_LOCK, { mode: 'shared' }, () => new Promise(() => {}));
    const registration = await navigator.serviceWorker.register('./sw.js');
    const look = (): void => {
      // A first version passes through waiting too, but replaces nothing.
      waiting = registration.active && registration.waiting;
      registration.installing?.addEventListener('statechange', look, { once: true });
    };
    registration.addEventListener('updatefound', look);
    look();
  }

  /** The new version deletes the old one's files, which another tab may yet have to load. */
  async function update(): Promise<void> {
    const { held = [] } = await navigator.locks.query();
    blocked = held.filter(({ name }) => name === TAB_LOCK).length > 1;
    if (blocked) return;
    navigator.serviceWorker.oncontrollerchange = () => training.task.running || location.reload();
    waiting?.postMessage({ type: 'SKIP_WAITING' });
  }

  // Where service workers are not allowed, the page simply needs its host.
  keepOffline().catch(() => {});
</script>

{#if waiting && !training.task.running}
  <section class="banner" aria-label="Update">
    <p>A new version of Tagsmith is ready.</p>
    <button onclick={update}>Update and reload</button>
  </section>
  {#if blocked}<ProblemNotice problem={{ code: 'other-tabs-open' }} tone="warning" />{/if}
{/if}
