// Times opening a cached model and reading every weight. The first run downloads it.
//   npx tsx open-time.ts HUB_ID
import { loadModel } from '../../src/cli/model-source.ts';
import { openModel } from '../../src/model-files/open.ts';
import { encoderShapes } from '../../src/recipe/architecture.ts';

const [start, before] = [performance.now(), process.memoryUsage.rss()];
const folder = await loadModel({ source: 'hub', id: process.argv[2] });
const { architecture, weights } = await openModel(folder);
for (const name of Object.keys(encoderShapes(architecture))) await weights.read(name);
const seconds = (performance.now() - start) / 1000;
const size = [...folder.values()].reduce((sum, blob) => sum + blob.size, 0);
const peak = process.resourceUsage().maxRSS * 1024 - before;
console.log(
  `${(size / 1e6).toFixed(0)} MB in ${seconds.toFixed(1)} s; peak memory ${(peak / size).toFixed(2)} times that`,
);
