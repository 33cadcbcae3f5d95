import { mount } from 'svelte';
import App from './App.svelte';
import './theme.css';

// Left to itself the browser would open a dropped file, and so leave the page.
for (const type of ['dragover', 'drop'] as const)
  addEventListener(type, (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });

mount(App, { target: document.body });
