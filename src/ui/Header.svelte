<script lang="ts">
  import { language, LANGUAGES, switchLanguage } from './language.ts';
  import { link, route } from './route.svelte.ts';
  import { training } from './training.svelte.ts';

  let { current }: { current: string } = $props();

  const steps = { data: 'Data', model: 'Model', train: 'Train', try: 'Try', download: 'Download' };
  const tools = { review: 'Review', compare: 'Compare', storage: 'Storage' };
  const other = language === 'en' ? 'zh' : 'en';

  /** These stay on the run that is being looked at. */
  const RUN_STEPS = ['train', 'try', 'download'];

  function address(step: string): string {
    if (step === 'train' && training.task.running) return link(step, training.runId);
    const keepsRun = step !== current && [step, current].every((each) => RUN_STEPS.includes(each));
    return link(step, keepsRun ? route.item : undefined);
  }
</script>

<header>
  <div>
    <a class="brand" href={link('data')}><img src="./icon.svg" alt="" width="24" /> Tagsmith</a>
    <nav class="steps" aria-label="Steps to a model">
      {#each Object.entries(steps) as [step, name], index (step)}
        <a href={address(step)} aria-current={step === current && 'step'}>
          <span aria-hidden="true" class={{ busy: step === 'train' && training.task.running }}>
            {index + 1}
          </span>
          {name}
        </a>
      {/each}
    </nav>
    <nav class="tools" aria-label="Tools">
      {#each Object.entries(tools) as [tool, name] (tool)}
        <a href={link(tool)} aria-current={tool === current && 'page'}>{name}</a>
      {/each}
      <button
        class="quiet"
        lang={LANGUAGES[other].tag}
        disabled={training.task.running}
        title={training.task.running
          ? 'Switching reloads the page, so it waits for the run.'
          : undefined}
        onclick={() => switchLanguage(other)}
      >
        {LANGUAGES[other].name}
      </button>
    </nav>
  </div>
</header>

<style>
  header {
    border-bottom: 1px solid var(--line);
    background: var(--surface);
  }
  div {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    max-width: var(--page-width);
    margin: auto;
    padding-inline: 1rem;
  }
  nav {
    display: flex;
    justify-content: space-between;
    gap: clamp(0rem, 3vw, 1rem);
  }
  a {
    display: flex;
    align-items: center;
    gap: 0.45rem;
    padding-block: 0.9rem 0.75rem;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 600;
    text-decoration: none;
  }
  a:hover,
  .brand {
    color: var(--text);
  }
  a[aria-current]:not([aria-current='false']) {
    border-color: var(--accent);
    color: var(--text);
  }
  .brand {
    font-size: 1.15rem;
    font-weight: 750;
    letter-spacing: -0.02em;
  }
  .tools {
    gap: 0.75rem;
  }
  .tools button {
    align-self: center;
    border-color: var(--line);
    font-size: 0.8125rem;
    pointer-events: auto;
  }
  .tools a {
    font-size: 0.8125rem;
    font-weight: 400;
  }
  span {
    width: 1.4rem;
    border-radius: 50%;
    background: var(--sunken);
    font-size: 0.75rem;
    line-height: 1.4rem;
    text-align: center;
  }
  [aria-current='step'] span {
    background: var(--accent);
    color: var(--on-accent);
  }
  .busy {
    outline: 2px dotted var(--accent);
    outline-offset: 2px;
  }
  @media (width < 64rem) {
    .steps {
      order: 1;
      width: 100%;
    }
  }
  /* Leaves the tools room beside the icon. */
  @media (width < 27rem) {
    .brand {
      font-size: 0;
    }
  }
  @media (width < 40rem) {
    .steps a {
      flex-direction: column;
      gap: 0.1rem;
      padding: 0.4rem;
      font-size: 0.875rem;
    }
  }
</style>
