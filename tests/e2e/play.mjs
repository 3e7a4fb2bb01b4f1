// Plays every animation of a GLB and of its repaired copy in three.js, which shares no code with us.
// Prints how far apart any vertex gets, in metres.   usage: node play.mjs SOURCE FIXED SCALE
import fs from 'node:fs';

const three = `${process.env.HANDSCOPE_NODE_MODULES}/three`;
const { AnimationMixer, Vector3 } = await import(`${three}/build/three.module.js`);
const { GLTFLoader } = await import(`${three}/examples/jsm/loaders/GLTFLoader.js`);
globalThis.self = globalThis;
globalThis.ProgressEvent = class extends Event {};

async function load(file) {
  const loader = new GLTFLoader().register(() => ({ name: 'no-textures', loadTexture: async () => null }));
  const gltf = await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');
  const meshes = [];
  gltf.scene.traverse((object) => object.isMesh && meshes.push(object));
  const order = (mesh) => gltf.parser.associations.get(mesh);
  meshes.sort((a, b) => order(a).meshes - order(b).meshes || order(a).primitives - order(b).primitives);
  return { ...gltf, meshes, mixer: new AnimationMixer(gltf.scene) };
}

function verticesAt(model, clip, share) {
  model.mixer.stopAllAction();
  model.mixer.clipAction(model.animations[clip]).play();
  model.mixer.setTime(share * model.animations[clip].duration);
  model.scene.updateMatrixWorld(true);
  return model.meshes.flatMap((mesh) => {
    const count = mesh.geometry.attributes.position.count;
    const sampled = Array.from({ length: Math.ceil(count / 7) }, (_, i) => 7 * i);
    return sampled.map((index) => mesh.getVertexPosition(index, new Vector3()).applyMatrix4(mesh.matrixWorld));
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
