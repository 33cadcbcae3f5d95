import { mount } from 'svelte';
import { loadLanguage } from './language.ts';
import './theme.css';

// Left to itself the browser would open a dropped file, and so leave the page.
for (const type of ['dragover', 'drop'] as const)
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });

// Modules take their sentences as they load, so the language comes first.
void loadLanguage()
  .then(() => import('./App.svelte'))
  .then(({ default: App }) => mount(App, { target: document.body }));
