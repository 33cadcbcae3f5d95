// The page's source is plain English. At build time each sentence is swapped for a look-up in
// src/ui/locales, and `npm run translate` lists new sentences there.
import { adapter as svelte } from '@wuchale/svelte';
import { defaultHeuristic, defineConfig } from 'wuchale';
import { adapter as vanilla } from 'wuchale/adapter-vanilla';

/** Wording that the command line shares, and keeps in English. */
const SHARED =
  'src/recipe/{adaptation,comparison-table,format,model-catalogue,problem,review,wording}.ts';

/** Beside text that starts with a capital, such as `${count} rows` or `${name}, retrained`. */
const AFTER_A_VALUE = /^[#\d].* \(?[a-z]/;
/** Names in code, the names of keys, and the ids of models. */
const NOT_WORDS = /^(ProblemError|Enter|Escape|Alt|Shift\+.*|\w, (Shift\+\w|Delete)|\S+\/\S+)$/;

function heuristic(message) {
  const [text] = message.msgStr;
  if (NOT_WORDS.test(text) && message.details.scope === 'script') return false;
  return AFTER_A_VALUE.test(text) ? 'message' : defaultHeuristic(message);
}

const markup = svelte({
  files: {
    include: ['src/ui/**/*.{svelte,ts}', SHARED],
    ignore: ['**/*.test.ts', 'src/ui/{main,language}.ts'],
  },
  loader: 'custom',
  sourceLocale: 'en',
  heuristic,
});
// The language never changes while the page is open, so a module's constants can be translated too.
const script = vanilla({
  heuristic,
  runtime: { initReactive: () => null, plain: { wrapUse: () => 'getTranslation()' } },
});

export default defineConfig({
  locales: ['zh', 'en'],
  localesDir: 'src/ui/locales',
  adapters: {
    page: {
      ...markup,
      getRuntimeVars: { plain: 'getTranslation' },
      transform: (file) => (file.filename.endsWith('.svelte') ? markup : script).transform(file),
    },
  },
  // Otherwise a key in the environment would have the text sent to a translation service.
  ai: null,
});
