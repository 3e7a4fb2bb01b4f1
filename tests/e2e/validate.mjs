// Prints Khronos's glTF validator's errors and warnings for each file given.
import fs from 'node:fs';
import { createRequire } from 'node:module';

const validator = createRequire(import.meta.url)(`${process.env.HANDSCOPE_NODE_MODULES}/gltf-validator`);
const results = {};
for (const file of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
  const of = (severity) => [...new Set(issues.messages.filter((m) => m.severity === severity).map((m) => m.code))];
  results[file] = { errors: of(0), warnings: of(1) };
}
console.log(JSON.stringify(results));
