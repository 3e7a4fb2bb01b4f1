// What three.js spends to copy a hand's joint poses into a skinned model and update its skin
// matrices. Prints the best of five runs, in nanoseconds a frame.
import fs from 'node:fs';

const modules = process.env.HANDSCOPE_NODE_MODULES;
const { GLTFLoader } = await import(`${modules}/three/examples/jsm/loaders/GLTFLoader.js`);

globalThis.self = globalThis;
const file = new Uint8Array(fs.readFileSync(process.argv[2]));
const { scene } = await new GLTFLoader().parseAsync(file.buffer, '');
const { skeleton } = scene.getObjectByProperty('type', 'SkinnedMesh');
const poses = skeleton.bones.map((bone) => [bone, bone.position.clone(), bone.quaternion.clone()]);

const frames = 100000;
let best = Infinity;
for (let run = 0; run < 5; run++) {
  const start = process.cpuUsage();
  for (let frame = 0; frame < frames; frame++) {
    for (const [bone, position, rotation] of poses) {
      bone.position.copy(position);
      bone.quaternion.copy(rotation);
    }
    scene.updateMatrixWorld(true);
    skeleton.update();
  }
  const { user, system } = process.cpuUsage(start);
  best = Math.min(best, (1000 * (user + system)) / frames);
}
console.log(best);
