import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { wuchale } from 'wuchale/vite';

const offline = VitePWA({
  // src/ui/UpdateOffer.svelte registers the service worker, and decides when a new one takes over.
  injectRegister: false,
  manifest: {
    name: 'Tagsmith',
    short_name: 'Tagsmith',
    description: 'Train an entity model on your own GPU',
    ...{ description_localized: { zh: '用自己的 GPU 训练实体识别模型' } },
    theme_color: '#b2430f',
    background_color: '#f7f5f0',
    icons: [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }],
  },
  workbox: {
    globPatterns: ['**/*.{html,css,js,wasm,jsonl}'],
    // The ONNX runtime is several times the rest together, so it is kept only once it is used.
    globIgnores: ['**/ort-*'],
    runtimeCaching: [
      {
        urlPattern: /\/assets\/ort-/,
        handler: 'CacheFirst',
        options: { cacheName: 'tagsmith-onnx', expiration: { maxEntries: 1 } },
      },
    ],
    clientsClaim: true,
    inlineWorkboxRuntime: true,
    // Other addresses under the page's folder, such as a model mirror, are the host's.
    navigateFallback: null,
  },
});

export default defineConfig({
  // Relative addresses, so that the page works from any folder of any static host.
  base: './',
  plugins: [wuchale(), svelte({ configFile: false }), offline],
  worker: { format: 'es' },
  build: { outDir: 'dist/page' },
});
