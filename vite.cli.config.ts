import { chmodSync, readFileSync } from 'node:fs';
import { mergeConfig, type Plugin, type UserConfig } from 'vite';

/** TensorFlow.js looks for its WebAssembly beside its script. */
const wasmFiles: Plugin = {
  name: 'wasm-files',
  generateBundle() {
    for (const kind of ['', '-simd']) {
      const fileName = `tfjs-backend-wasm${kind}.wasm`;
      const source = readFileSync(`node_modules/@tensorflow/tfjs-backend-wasm/dist/${fileName}`);
      this.emitFile({ type: 'asset', fileName, source });
    }
  },
};

/** Libraries are bundled, which starts faster. */
export const nodeBundle = (input: string[], outDir: string, external: string[]): UserConfig => ({
  publicDir: false,
  logLevel: 'warn',
  plugins: [wasmFiles],
  define: { __dirname: 'import.meta.dirname' },
  resolve: { alias: { '#gradients': '@tensorflow/tfjs-core/dist/register_all_gradients.js' } },
  ssr: { noExternal: true, external: ['webgpu', ...external] },
  build: {
    ssr: true,
    outDir,
    assetsDir: '.',
    target: 'node20',
    // English is built in here, though the page loads it on demand.
    rolldownOptions: { input, checks: { ineffectiveDynamicImport: false } },
  },
});

/** `npm link` marks the file only once, and each build replaces it. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: ({ dir }) => chmodSync(`${dir}/tagsmith.js`, 0o755),
};

export default mergeConfig(nodeBundle(['src/cli/tagsmith.ts'], 'dist/cli', []), {
  plugins: [executable],
  build: { license: { fileName: 'LICENCES.md' } },
});
