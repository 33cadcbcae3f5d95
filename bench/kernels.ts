// The kernel tests without a test runner, for a machine that has only the packed benchmark.
import { plainRuntime } from '../src/ops/plain.ts';
import { kernelChecks } from '../src/ops/testing/kernel-checks.ts';
import { testGpu } from '../src/ops/testing/test-gpu.ts';
import { errorText } from '../src/recipe/problem.ts';

const gpu = await testGpu();
const checks = kernelChecks(gpu, await plainRuntime());
let passed = 0;
for (const { name, run } of checks) {
  const faults = await run().catch((error) => [errorText(error)]);
  if (faults.length === 0) passed++;
  else console.log(`Failed: ${name}: ${faults.join('; ')}`);
}
console.log(`${passed} of ${checks.length} kernel checks pass on ${gpu.info.name}.`);
process.exit(passed === checks.length ? 0 : 1);
