// Exports each model into FOLDER/f32, FOLDER/f16 and FOLDER/onnx, all in one process.
//   npx tsx export-all.ts FOLDER...
import { join } from 'node:path';
import { readModelFolder } from '../../src/cli/model-source.ts';
import { writeFolder } from '../../src/cli/output-folder.ts';
import { EXPORT_FORMATS } from '../../src/recipe/model-export.ts';
import { exportModel } from '../../src/workflows/export.ts';

for (const path of process.argv.slice(2)) {
  for (const format of EXPORT_FORMATS) {
    await writeFolder(join(path, format), await exportModel(await readModelFolder(path), format));
  }
}
