// The pictures that were computed at publishing. Until Python answers, the reader's events wait
// in the stage's queue, and those that lead to another of these pictures are followed here.

const PASSIVE = new Set(["hover", "end"]);

export class PrecomputedPictures {
  // The picture on show, the value that its slider was left at, and whether it may differ from
  // what Python will show.
  picture = null;
  slid = null;
  inexact = false;
  // Whether the reader has changed what it shows.
  outdated = false;
  // The scenes that are no longer as they were published.
  changed = new Set();

  constructor({ pictures, firstPictures }, assets) {
    this.all = pictures;
    this.first = firstPictures;
    this.assets = assets;
  }

  // `isGiven` if it opens on top of the reader's own work, as a published scene does.
  turnTo(picture, isGiven) {
    const { scene } = picture;
    const covered = isGiven && scene.startsWith("own/");
    this.inexact = !covered && this.changed.has(scene) && picture.page !== "lessons";
    if (covered) this.changed.add(scene);
    [this.picture, this.slid, this.outdated] = [picture, null, false];
  }

  // After a link or in a lesson, a page need not show its usual scene. Nor need homework, once any
  // has been begun, as a reworded task takes over the work on the earlier one.
  distrust(kind) {
    for (const { scene, homework } of Object.values(this.all)) {
      if (kind === "homework" ? homework : scene.startsWith("own/")) this.changed.add(scene);
    }
  }

  // Returns false if only Python can answer the event.
  follow(event) {
    const { picture } = this;
    const { type, id = "" } = event;
    event.scene = picture?.scene;
    if (PASSIVE.has(type)) return true;
    if (type === "slide" && (picture?.frames || picture?.stops)) {
      this.slid = event.value;
      return true;
    }
    const opened = type === "press" && id.startsWith("lesson:") && this.first[id.slice(7)];
    const step = type === "press" && picture?.next?.[id];
    const next = this.all[type === "visit" ? `page/${event.to}` : opened || step];
    if (!next) {
      if (/^(own\/|work-)/.test(picture?.scene)) this.changed.add(picture.scene);
      return false;
    }
    if (type === "visit" && !picture?.scene.startsWith("own/")) this.distrust("pages");
    this.turnTo(next, Boolean(opened));
    return !this.inexact;
  }

  // The picture that shows a place which Python has named, if there is one.
  async at({ key, changed }) {
    if (!this.all[key]) return null;
    const { parts } = await this.assets.json(this.all[key].answer);
    const { [parts.slider?.setting]: slid, ...others } = changed;
    const { frames, stops } = this.all[key];
    if (Object.keys(others).length || (slid !== undefined && !frames && !stops)) return null;
    return this.content(this.all[key], slid ?? null, true);
  }

  // Its status and parts. Frames can be large, so the picture need not wait for them.
  async content(picture, slid, withFrames) {
    const { status, parts: first } = await this.assets.json(picture.answer);
    let parts = { ...first };
    if (picture.frames) parts.frames = withFrames ? await this.assets.json(picture.frames) : [];
    if (slid === null) return { status, parts };
    const reached = (value) => value <= slid + 1e-9;
    if (picture.stops) {
      const stops = await this.assets.json(picture.stops);
      parts = { ...parts, ...stops.findLast(([value]) => reached(value))?.[1] };
    } else {
      const now = parts.frames.findLast(({ value }) => reached(value)) ?? parts.slider.now;
      parts.slider = { ...parts.slider, now };
    }
    return { status, parts };
  }
}
