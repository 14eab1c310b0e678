// The stage's transport on a published page: the worker, and pictures that stand in for it.

import { element } from "../../../stage/dom.js";
import { handInWithoutPython, withAnswers } from "./homework.js";

const RETRY = { id: "host:retry", label: "Try again" };
const OF_PICTURE = /^(layers|readouts|slider|frames|panel\d+)$/;
// A start that makes no progress for this long may never end.
const STALLED_MS = 30_000;

export class Python {
  // "idle", "starting", "live" or "failed". It is live from its first answer.
  state = "idle";
  // The engine's last answer, with all its parts.
  last = { parts: {}, status: null };
  // What was on show before the engine had a picture. It stays, dimmed, until there is one.
  earlier = null;
  // The key of the homework that is open, if any.
  homework = "";
  // Why the last precomputed picture is not on show.
  noPicture = "";
  // Counts what has been put on show, so that a slow picture does not cover a later one.
  turn = 0;
  task = element("span");
  bar = element("progress", { "aria-label": "Progress" });
  node = element("div", { class: "page-status", role: "status", hidden: "" }, this.task, this.bar);
  onShow = () => {};
  // Called when the picture or the queue has changed.
  onChange = () => {};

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

  send(text) {
    this.worker.postMessage(text);
    if (!this.stage.channel.queue.some(({ type }) => type === "open")) return;
    this.showProgress(["Reading the file", null]);
    this.markPicture(true);
  }

  // The stage calls this with each event that it cannot send yet.
  waiting(event) {
    const { pictures, stage } = this;
    if (event.id === RETRY.id) return this.start();
    const before = [pictures.picture, pictures.picture?.stops && pictures.slid];
    if (!pictures.follow(event)) {
      const isPanel = ({ id, kind }) => id === event.id && kind === "panel";
      const isAside =
        event.id?.startsWith("sheet:") || stage.channel.parts.controls?.controls.some(isPanel);
      pictures.outdated ||= !isAside;
      this.need();
    }
    for (const one of stage.channel.queue) one.elsewhere = one.scene !== pictures.picture?.scene;
    const after = [pictures.picture, pictures.picture?.stops && pictures.slid];
    if (after.some((one, i) => one !== before[i])) this.showPrecomputed();
    if (this.state === "failed") handInWithoutPython(this);
    this.markPicture();
    this.onChange();
  }

  async showPrecomputed() {
    const { picture, slid } = this.pictures;
    const turn = ++this.turn;
    try {
      for (const withFrames of picture.frames ? [false, true] : [false]) {
        const content = await this.pictures.content(picture, slid, withFrames);
        if (turn !== this.turn) return;
        this.noPicture = "";
        this.homework = picture.homework ?? "";
        this.showEarlier(withAnswers(content, picture.scene, this.stage));
      }
    } catch (error) {
      const advice =
        origin === "null" ? "Its frame needs allow-same-origin in its sandbox." : "Try reloading.";
      this.noPicture = `The picture could not be loaded (${error.message}). ${advice}`;
      this.stage.tell([{ text: this.noPicture, alert: true }]);
    }
  }

  showEarlier(content) {
    this.earlier = content;
    this.show(content);
  }

  // The engine's backup records stay among the parts, or the stage would erase them.
  show({ parts: shown, ...answer }, isOutdated = false) {
    const kept = Object.entries(this.last.parts).filter(([name]) => name.startsWith("backup:"));
    const parts = { ...shown, ...Object.fromEntries(kept) };
    const blank = { applied: {}, effects: [], repliesTo: null };
    this.stage.channel.receive({ ...blank, ...answer, names: Object.keys(parts), parts });
    this.markPicture(isOutdated);
    this.onShow();
    this.onChange();
  }

  markPicture(isOutdated = false) {
    const { inexact, outdated } = this.pictures;
    document.body.classList.toggle("page-opening", inexact && this.state === "starting");
    document.body.classList.toggle("page-outdated", isOutdated || outdated);
  }

  setState(state) {
    this.state = document.body.dataset.python = state;
    this.markPicture();
  }

  showProgress(progress) {
    clearTimeout(this.stalled);
    this.node.hidden = !progress;
    if (!progress) return;
    if (this.state === "starting") this.stalled = setTimeout(this.sayStalled, STALLED_MS);
    this.task.textContent = `${progress[0]}…`;
    if (progress[1] === null) this.bar.removeAttribute("value");
    else this.bar.value = progress[1];
  }

  sayStalled = () => {
    const text = "Python is slow to start. You can wait, or try again. Your changes are safe.";
    this.stage.tell([{ text, alert: true, actions: [RETRY] }]);
  };

  need() {
    if (this.state === "idle") this.start();
  }

  start() {
    const { script, scriptFile, ...setup } = this.setup();
    this.worker?.terminate();
    this.setState("starting");
    this.stage.tell([]);
    this.showProgress(["Starting Python", 0]);
    this.worker = new Worker(workerAddress(script, scriptFile), { type: "module" });
    this.worker.onerror = () => this.fail("its worker did not load");
    // One at a time, as a reply may wait for a picture.
    let handled = Promise.resolve();
    this.worker.onmessage = ({ data }) => {
      handled = handled.then(() => this.onMessage(data)).catch(reportError);
    };
    this.worker.postMessage(setup);
  }

  async onMessage({ progress, failure, gone, ready, reply }) {
    if (gone) this.pictures.assets.onGone();
    if (this.state === "failed") return;
    if (progress !== undefined) this.showProgress(progress);
    if (failure) this.fail(failure);
    if (ready) {
      clearTimeout(this.stalled);
      this.stage.tell([]);
      await this.stage.channel.connect(this.query);
    }
    if (reply) await this.receive(JSON.parse(reply), Boolean(progress));
  }

  async receive({ answer, place, isBare, homework = "" }, isLoading) {
    const exact = place && (await this.pictures.at(place).catch(() => null));
    if (!answer) {
      if (exact && this.state === "live") this.showEarlier(exact);
      return;
    }
    if (isLoading && this.last.status) this.earlier ??= this.last;
    const { names, parts: changes, status } = answer;
    const parts = Object.fromEntries(
      names.map((name) => [name, changes[name] ?? this.last.parts[name]]),
    );
    Object.assign(this, { last: { parts, status }, query: "", turn: this.turn + 1, homework });
    if (this.state !== "live") {
      Object.assign(this.pictures, { picture: null, inexact: false, outdated: false });
      for (const event of this.stage.channel.queue) event.elsewhere = false;
      this.setState("live");
    }
    const stays = isBare && this.earlier?.status.viewId === status.viewId;
    this.earlier = exact || (stays ? this.earlier : null);
    if (exact) this.show({ ...answer, ...inPlaceOf(this.last, exact.parts) });
    else {
      // The stage has its own bar for this.
      if (status.progress) this.showProgress(null);
      this.show({ ...answer, parts: stays ? over(parts, this.earlier.parts) : parts }, stays);
    }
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
      this.noPicture || "The published pictures and their sliders still work.",
      "Your changes wait for Python.",
    ].join(" ");
    this.stage.tell([{ text, alert: true, actions: [RETRY] }]);
    handInWithoutPython(this);
  }
}

// The worker has the page's origin, so that its own host needs no CORS headers. Where there is no
// origin to have, on a disk or in a sandbox, only a data address will do.
function workerAddress(script, file) {
  const type = "text/javascript;charset=utf-8";
  if (!/^https?:/.test(origin)) return `data:${type},${encodeURIComponent(script)}`;
  return file ?? URL.createObjectURL(new Blob([script], { type }));
}

// The engine's parts, with what was drawn from the points taken from another picture.
function over(parts, shown) {
  const those = (all, wanted) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => OF_PICTURE.test(name) === wanted));
  const words = { ...parts.words, sentence: parts.words.sentence || shown.words.sentence };
  return { ...those(parts, false), ...those(shown, true), words };
}

// The engine's answer, with the precomputed picture of the same scene for its unfinished one.
function inPlaceOf({ parts, status }, shown) {
  const isNew = ({ text }) => !shown.words.notices.some((notice) => notice.text === text);
  const notices = [...parts.words.notices.filter(isNew), ...shown.words.notices];
  const words = { ...parts.words, sentence: shown.words.sentence, notices };
  const board = shown.board && { board: shown.board, points: shown.points };
  return {
    parts: { ...over(parts, shown), ...board, words },
    status: { ...status, progress: null, stale: null },
  };
}
