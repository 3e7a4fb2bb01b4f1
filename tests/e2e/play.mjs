// Plays every animation of a GLB and of its repaired copy in three.js, which shares no code with us.
// Prints how far apart any vertex gets, in metres.   usage: node play.mjs SOURCE FIXED SCALE
import { load, three } from './three.mjs';

function verticesAt(model, clip, share) {
  model.mixer.stopAllAction();
  model.mixer.clipAction(model.animations[clip]).play();
  model.mixer.setTime(share * model.animations[clip].duration);
  model.scene.updateMatrixWorld(true);
  return model.meshes.flatMap((mesh) => {
    const count = mesh.geometry.attributes.position.count;
    const sampled = Array.from({ length: Math.ceil(count / 7) }, (_, i) => 7 * i);
    return sampled.map((index) => mesh.getVertexPosition(index, new three.Vector3()).applyMatrix4(mesh.matrixWorld));
  });
}

const [source, fixed] = await Promise.all(process.argv.slice(2, 4).map(load));
const scale = Number(process.argv[4]);
let gap = 0;
for (let clip = 0; clip < source.animations.length; clip++) {
  for (const share of [0, 0.31, 0.57, 0.93]) {
    const after = verticesAt(fixed, clip, share);
    verticesAt(source, clip, share).forEach((point, i) => {
      gap = Math.max(gap, point.multiplyScalar(scale).distanceTo(after[i]));
    });
  }
}
console.log(JSON.stringify({ clips: source.animations.length, gap }));
