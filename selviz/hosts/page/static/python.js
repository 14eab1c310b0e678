// The stage's transport on a published page: the worker, and pictures that stand in for it.

import { element } from "../../../stage/dom.js";

const RETRY = "host:retry";
const OF_PICTURE = /^(board|layers|points|readouts|slider|frames|panel)/;

export class Python {
  // "idle", "starting", "live" or "failed". It is live from its first answer.
  state = "idle";
  // The engine's last answer, with all its parts.
  last = { parts: {}, status: null };
  // Counts what has been put on show, so that a slow picture does not cover a later one.
  turn = 0;
  task = element("span");
  bar = element("progress", { "aria-label": "Progress" });
  node = element("div", { class: "page-status", role: "status", hidden: "" }, this.task, this.bar);
  onShow = () => {};

  // `setup()` gives the worker's, and `query` holds any link to open.
  constructor(pictures, setup, query) {
    this.pictures = pictures;
    this.setup = setup;
    this.query = query;
  }

  attach(stage) {
    this.stage = stage;
    this.setState("idle");
  }

  send = (text) => this.worker.postMessage(text);

  // The stage calls this with each event that it cannot send yet.
  waiting(event) {
    const { pictures, stage } = this;
    if (event.id === RETRY) return this.start();
    const before = [pictures.picture, pictures.picture?.stops && pictures.slid];
    if (!pictures.follow(event)) this.need();
    for (const one of stage.channel.queue) one.elsewhere = one.scene !== pictures.picture?.scene;
    const after = [pictures.picture, pictures.picture?.stops && pictures.slid];
    if (after.some((one, i) => one !== before[i])) this.showPrecomputed();
  }

  async showPrecomputed() {
    const { picture, slid } = this.pictures;
    const turn = ++this.turn;
    try {
      for (const withFrames of picture.frames ? [false, true] : [false]) {
        const content = await this.pictures.content(picture, slid, withFrames);
        if (turn === this.turn) this.show(content);
      }
    } catch (error) {
      this.stage.tell([
        { text: `The picture could not be loaded (${error.message}).`, alert: true },
      ]);
    }
  }

  // The engine's backup records stay among the parts, or the stage would erase them.
  show({ parts: shown, ...answer }) {
    const kept = Object.entries(this.last.parts).filter(([name]) => name.startsWith("backup:"));
    const parts = { ...shown, ...Object.fromEntries(kept) };
    const blank = { applied: {}, effects: [], repliesTo: null };
    this.stage.channel.receive({ ...blank, ...answer, names: Object.keys(parts), parts });
    this.hideInexactPicture();
    this.onShow();
  }

  hideInexactPicture() {
    const isOpening = this.pictures.inexact && this.state === "starting";
    document.body.classList.toggle("page-opening", isOpening);
  }

  setState(state) {
    this.state = document.body.dataset.python = state;
    this.hideInexactPicture();
  }

  showProgress(progress) {
    this.node.hidden = !progress;
    if (!progress) return;
    this.task.textContent = `${progress[0]}…`;
    if (progress[1] === null) this.bar.removeAttribute("value");
    else this.bar.value = progress[1];
  }

  need() {
    if (this.state === "idle") this.start();
  }

  start() {
    const { script, ...setup } = this.setup();
    this.setState("starting");
    this.stage.tell([]);
    this.showProgress(["Starting Python", 0]);
    this.worker = new Worker(script, { type: "module" });
    this.worker.onerror = () => this.fail("its worker did not load");
    // One at a time, as a reply may wait for a picture.
    let handled = Promise.resolve();
    this.worker.onmessage = ({ data }) => {
      handled = handled.then(() => this.onMessage(data)).catch(reportError);
    };
    this.worker.postMessage(setup);
  }

  async onMessage({ progress, failure, ready, reply }) {
    if (this.state === "failed") return;
    if (progress !== undefined) this.showProgress(progress);
    if (failure) this.fail(failure);
    if (ready) await this.stage.channel.connect(this.query);
    if (reply) await this.receive(JSON.parse(reply));
  }

  async receive({ answer, place }) {
    const standIn = place && (await this.pictures.at(place).catch(() => null));
    if (!answer) {
      if (standIn && this.state === "live") this.show(standIn);
      return;
    }
    const { names, parts: changes, status } = answer;
    const parts = Object.fromEntries(
      names.map((name) => [name, changes[name] ?? this.last.parts[name]]),
    );
    Object.assign(this, { last: { parts, status }, query: "", turn: this.turn + 1 });
    if (this.state !== "live") {
      Object.assign(this.pictures, { picture: null, inexact: false });
      for (const event of this.stage.channel.queue) event.elsewhere = false;
      this.setState("live");
      this.showProgress(null);
    }
    this.show({ ...answer, parts, ...(standIn && over(this.last, standIn.parts)) });
  }

  fail(reason) {
    const { channel } = this.stage;
    const what = this.state === "live" ? "stopped" : "could not start";
    this.worker.terminate();
    channel.disconnect();
    this.setState("failed");
    this.showProgress(null);
    const text = [
      `Python ${what} (${reason.trim().split("\n").at(-1).slice(0, 200)}).`,
      this.pictures.inexact ? "This is the page's own example, not your link or your work." : "",
      "The published pictures and their sliders still work. Your changes wait for Python.",
    ].join(" ");
    this.stage.tell([{ text, alert: true, actions: [{ id: RETRY, label: "Try again" }] }]);
  }
}

// The engine's parts, with a precomputed picture in place of its unfinished one.
function over({ parts, status }, shown) {
  const isNew = ({ text }) => !shown.words.notices.some((notice) => notice.text === text);
  const notices = [...parts.words.notices.filter(isNew), ...shown.words.notices];
  const words = { ...parts.words, sentence: shown.words.sentence, notices };
  const those = (all, wanted) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => OF_PICTURE.test(name) === wanted));
  return {
    parts: { ...those(parts, false), ...those(shown, true), words },
    status: { ...status, progress: null, stale: null },
  };
}
