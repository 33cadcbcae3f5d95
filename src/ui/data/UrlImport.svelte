<script lang="ts">
  import Field from '../components/Field.svelte';
  import { corpora } from './corpora.svelte.ts';

  const EXAMPLE =
    'http://localhost:8123/?add_http_cors_header=1&query=SELECT mid, x, y FROM titles FORMAT JSONEachRow';
  let url = $state('');
  let user = $state('');
  let password = $state('');

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    void corpora.importUrl({ url, user, password });
  }
</script>

<details>
  <summary>Import from a URL or ClickHouse</summary>
  <form class="stack" autocomplete="off" {onsubmit}>
    <Field label="Address">
      <input bind:value={url} required spellcheck="false" placeholder="https://" />
      <small>For ClickHouse: <code>{EXAMPLE}</code></small>
    </Field>
    <div class="fields">
      <Field label="User, if needed">
        <input bind:value={user} />
      </Field>
      <Field label="Password">
        <input bind:value={password} type="password" autocomplete="off" />
      </Field>
      <button class="primary">Import</button>
    </div>
    <small>The address, user and password are used once and never stored.</small>
  </form>
</details>
