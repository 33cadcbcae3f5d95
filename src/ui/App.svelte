<script lang="ts">
  import { untrack } from 'svelte';
  import ProblemNotice from './components/ProblemNotice.svelte';
  import Progress from './components/Progress.svelte';
  import { corpora } from './data/corpora.svelte.ts';
  import { callData } from './data/data-worker.ts';
  import Header from './Header.svelte';
  import { library } from './library.svelte.ts';
  import { link, route } from './route.svelte.ts';
  import RunOffers from './RunOffers.svelte';
  import StartStep from './StartStep.svelte';
  import { training } from './training.svelte.ts';
  import UpdateOffer from './UpdateOffer.svelte';

  const screens = [
    {
      name: 'data',
      load: async () => ({ default: StartStep }),
      title: 'Train an entity model on your own GPU',
      lead: 'Drop in a corpus, fine-tune a BERT-family model in this tab, and download it for Transformers. Your text never leaves this computer.',
    },
    {
      name: 'model',
      load: () => import('./model/ModelStep.svelte'),
      title: 'Choose a model to start from',
      lead: 'Small models train in minutes. Larger ones usually score higher and take longer.',
    },
    { name: 'train', load: () => import('./train/TrainStep.svelte'), title: 'Train' },
    { name: 'try', load: () => import('./try/TryStep.svelte'), title: 'Try the model' },
    {
      name: 'download',
      load: () => import('./download/DownloadStep.svelte'),
      title: 'Download the model',
    },
    {
      name: 'compare',
      load: () => import('./compare/CompareView.svelte'),
      title: 'Does adaptation help?',
      lead: 'Trains the same model with and without reading your raw text first, and compares their F1.',
    },
    {
      name: 'review',
      load: () => import('./review/ReviewStep.svelte'),
      title: 'Label, review and evaluate',
    },
    {
      name: 'storage',
      load: () => import('./storage/StorageView.svelte'),
      title: 'Storage',
      lead: 'Everything that Tagsmith keeps is in this browser, on this computer.',
    },
    {
      name: 'benchmark',
      load: () => import('./benchmark/BenchmarkView.svelte'),
      title: 'How fast is this GPU?',
      lead: 'Times real training steps on random weights. Nothing is downloaded or sent.',
    },
  ];
  const WATCH_EVERY_MS = 2000;

  const screen = $derived(screens.find(({ name }) => name === route.screen) ?? screens[0]);
  const view = $derived(screen.load());
  // The first screen does without the GPU worker, which is most of the page's code. The storage
  // screen must open even when the library cannot.
  const needsLibrary = $derived(!['data', 'storage'].includes(screen.name));
  const trainingElsewhere = $derived(
    library.runs.some(({ id, status }) => status === 'running' && !training.isTraining(id)),
  );
  let heading: HTMLElement;

  // A failure to read the store is reported by the list of corpora.
  callData('hasCheckpoints', undefined).then(
    (found) => void (found && library.refresh()),
    () => {},
  );
  $effect(() => {
    if (needsLibrary) void untrack(() => library.open());
  });
  $effect(() => {
    if (!trainingElsewhere) return;
    const timer = setInterval(() => library.refresh(), WATCH_EVERY_MS);
    return () => clearInterval(timer);
  });

  function showNewScreen(): void {
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  }
</script>

<svelte:head><title>{screen.title} · Tagsmith</title></svelte:head>
<svelte:window
  onhashchange={showNewScreen}
  onfocus={() => library.loaded && library.refresh()}
  onbeforeunload={(event) =>
    (training.task.running || training.unsavedZip) && event.preventDefault()}
/>

<button class="skip" onclick={() => heading.focus()}>Skip to the content</button>
<Header current={screen.name} />
<main class="stack">
  <RunOffers />
  <UpdateOffer />
  <hgroup>
    <h1 bind:this={heading} tabindex="-1">{screen.title}</h1>
    {#if screen.lead}<p class="muted">{screen.lead}</p>{/if}
  </hgroup>
  {#if needsLibrary}
    <ProblemNotice problem={library.listing.problem ?? library.opening.problem} />
    <ProblemNotice problem={library.engine?.notice} tone="warning" />
  {/if}
  {#if !needsLibrary || (library.loaded && corpora.loaded)}
    {#await view then { default: View }}
      <View />
    {:catch}
      <ProblemNotice problem={{ code: 'worker-failed' }} />
    {/await}
  {:else if library.listing.running}
    <Progress label="Opening your models and runs" />
  {/if}
</main>
<footer>
  <nav class="row spread" aria-label="About">
    <small>Your text and models stay on this computer.</small>
    <small><a href={link('benchmark')}>Benchmark this GPU</a></small>
  </nav>
</footer>

<style>
  main,
  footer {
    width: 100%;
    max-width: var(--page-width);
    margin-inline: auto;
    padding: clamp(1.25rem, 4vw, 2.25rem) 1rem 1.5rem;
  }
  main {
    flex: 1;
  }
  .skip {
    position: absolute;
    &:not(:focus) {
      clip-path: inset(50%);
    }
  }
  hgroup {
    margin-bottom: 0.25rem;
  }
  hgroup p {
    max-width: 42rem;
    margin-top: 0.5rem;
  }
  h1:focus-visible {
    outline: none;
  }
</style>
