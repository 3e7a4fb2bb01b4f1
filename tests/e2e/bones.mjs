// Prints where three.js puts each bone at the start and the end of each animation.   usage: node bones.mjs MODEL.glb
import { load, three } from './three.mjs';

const model = await load(process.argv[2]);
const placesAt = (clip, seconds) => {
  model.mixer.stopAllAction();
  const action = model.mixer.clipAction(clip).setLoop(three.LoopOnce);
  action.clampWhenFinished = true;
  action.play();
  model.mixer.setTime(seconds);
  const places = {};
  model.scene.traverse((object) => {
    places[object.userData.name] = object.getWorldPosition(new three.Vector3()).toArray();
  });
  return places;
};
const played = model.animations.map((clip) => [clip.name, [placesAt(clip, 0), placesAt(clip, clip.duration)]]);
console.log(JSON.stringify(Object.fromEntries(played)));
