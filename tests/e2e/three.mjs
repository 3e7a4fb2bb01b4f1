// Loads a GLB in three.js, without its textures.
import fs from 'node:fs';

const folder = `${process.env.HANDSCOPE_NODE_MODULES}/three`;
export const three = await import(`${folder}/build/three.module.js`);
const { GLTFLoader } = await import(`${folder}/examples/jsm/loaders/GLTFLoader.js`);
globalThis.self = globalThis;
globalThis.ProgressEvent = class extends Event {};

export async function load(file) {
  const loader = new GLTFLoader().register(() => ({ name: 'no-textures', loadTexture: async () => null }));
  const gltf = await loader.parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, '');
  const meshes = [];
  gltf.scene.traverse((object) => object.isMesh && meshes.push(object));
  const order = (mesh) => gltf.parser.associations.get(mesh);
  meshes.sort((a, b) => order(a).meshes - order(b).meshes || order(a).primitives - order(b).primitives);
  return { ...gltf, meshes, mixer: new three.AnimationMixer(gltf.scene) };
}
