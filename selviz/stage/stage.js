// The stage: lays out and paints the parts that the engine sends. It knows no learning theory,
// keeps no global, and touches nothing outside its own element.

import { Board } from "./board.js";
import { Channel } from "./channel.js";
import { Controls } from "./controls.js";
import { CURSOR_HELP, listenForCursor } from "./cursor.js";
import { box, button, element, setText } from "./dom.js";
import { Effects } from "./effects.js";
import { listen } from "./gestures.js";
import { listenForKeys } from "./keys.js";
import { Panels } from "./panels.js";
import { Sheet } from "./sheet.js";
import { Slider } from "./slider.js";
import { Theme } from "./theme.js";
import { Toolbar } from "./toolbar.js";

// These act on the slider's value or replace its frames, so Play stops and reports it first.
const STOPS_PLAY = new Set([
  ...["press", "set", "open", "visit", "undo", "redo"],
  ...["add", "move", "erase", "flip", "handle", "tap", "clear"],
]);

export class Stage {
  theme = new Theme();
  painted = {};
  preloading = null;
  // What the host has to say, such as that there is no connection.
  hostNotices = [];

  /**
   * The host puts `node` on its page, calls `channel.connect` once its transport is ready, and
   * gives each answer to `channel.receive`. It may set the CSS variable `--sv-height`.
   * @param {object} host
   * @param {{send: (text: string) => void, busy?: () => boolean, root?: URL}} host.transport
   * @param {() => Promise<any>} host.plotly Loads plotly.js, once.
   * @param {import("./backup.js").Backup} [host.backup] Without one, nothing is kept.
   * @param {EventTarget} [host.keyScope] Where keys are heard; by default inside the stage.
   */
  constructor({ transport, plotly, backup, keyScope }) {
    this.plotly = plotly;
    this.backup = backup;
    this.channel = new Channel(transport, backup, (effects) => this.answer(effects));
    this.effects = new Effects(this);
    this.slider = new Slider(this.channel, this.send, () => this.paintFrame(true));
    this.board = new Board(this.theme, this.channel, () => this.slider.frame());
    this.toolbar = new Toolbar(this.board, this.send);
    this.panels = new Panels(this);
    this.controls = new Controls(this);
    this.sheet = new Sheet(this);
    this.heading = element("b");
    this.words = element("span");
    this.steps = box("group sv-steps");
    this.readouts = element("dl", { class: "sv-readouts" });
    this.alerts = element("div", { class: "sv-notices", role: "status" });
    this.footnotes = box("notices");
    this.present = button("Present", () => this.setPresenting(!this.presenting), {
      title: "Large type and no sidebar, for a projector (P)",
      "data-key": "p",
      class: "sv-present",
    });
    this.bar = element("progress", { max: 1, "aria-label": "Progress" });
    this.task = element("span");
    this.stopper = button("Stop", () => this.send({ type: "stop" }));
    this.progress = box("progress", this.task, this.bar, this.stopper);
    const sentence = element("p", { class: "sv-sentence" }, this.heading, this.words);
    this.head = box("head", sentence, this.steps, this.present);
    const side = [this.alerts, this.readouts, this.slider.node, this.sheet.node, this.panels.node];
    this.side = element("div", { class: "sv-side", tabindex: 0 }, ...side, this.footnotes);
    this.body = box("body", this.board.node, this.side, this.progress);
    const { node: bar, aside, closeMenus } = this.controls;
    this.root = box("stage", bar, aside, this.head, this.toolbar.node, this.body);
    for (const type of ["pointerdown", "keydown"]) this.root.addEventListener(type, closeMenus);
    Object.assign(this.root, { hidden: true, tabIndex: -1 });
    this.unpainted = element("div", { class: "sv-unpainted", role: "status" });
    this.node = box("root", this.unpainted, this.root);
    listen(this.board, this.toolbar, this.send, (down) => this.holdLayout(down));
    listenForCursor(this.board, this.toolbar, this.send, () => this.paintNotices());
    this.controls.takeDrops(this.root);
    listenForKeys(this.root, keyScope ?? this.root);
    (keyScope ?? this.root).addEventListener("keydown", (/** @type {any} */ { key }) => {
      if (key !== "Escape" || !this.effects.problem) return;
      this.effects.problem = "";
      this.paintNotices();
    });
    this.setPresenting(backup?.flag("presenting") ?? false);
  }

  send = (event) => {
    if (STOPS_PLAY.has(event.type)) this.slider.pause();
    if (event.type !== "hover") this.effects.problem = this.effects.copied = "";
    this.root.dataset.busy = true;
    return this.channel.push(event);
  };

  setPresenting(on) {
    this.presenting = this.present.ariaPressed = on;
    this.backup?.setFlag("presenting", on);
    this.node.classList.toggle("sv-presenting", on);
    this.head.style.minHeight = "";
    this.restyle();
  }

  // The host calls this when its page's theme may have changed.
  restyle() {
    if (this.theme.palette && this.theme.refresh(this.root)) this.paint(true);
  }

  // The host's own messages, such as why there is no connection: [{ text, alert, waiting }].
  tell(notices) {
    this.hostNotices = notices;
    if (this.theme.palette) this.paintNotices();
    else this.unpainted.textContent = notices.map(({ text }) => text).join(" ");
  }

  // The board must not move under the pointer as the sentence above it changes length.
  holdLayout(down) {
    const height = `${this.head.getBoundingClientRect().height}px`;
    Object.assign(
      this.head.style,
      down ? { minHeight: height, maxHeight: height } : { maxHeight: "" },
    );
  }

  async answer(effects) {
    const { channel } = this;
    const done = effects.map((effect) => this.effects.apply(effect));
    if (channel.opened && !channel.status.dragging) {
      done.push(this.backup?.save(channel.records, this.send));
    }
    this.paint();
    await Promise.all(done);
    this.paintNotices();
  }

  // True when this is not what was last painted under the name.
  fresh(name, content) {
    const before = this.painted[name];
    this.painted[name] = content;
    return content !== before;
  }

  paint(themeChanged = false) {
    const { parts, status } = this.channel;
    const { root, toolbar } = this;
    this.theme.palette = parts.palette;
    root.hidden = false;
    setText(this.unpainted, "");
    const panels = Object.keys(parts).filter((name) => name.startsWith("panel"));
    const looks = {
      boardless: !parts.board,
      bare: !(parts.board || panels.length || status.progress || parts.step),
      paneled: panels.length || parts.sheet,
      lesson: parts.step,
      focused: parts.step?.focused,
    };
    for (const [name, on] of Object.entries(looks)) root.classList.toggle(`sv-${name}`, !!on);
    if (this.fresh("is step", Boolean(parts.step))) {
      this.body[parts.step ? "prepend" : "before"](this.head, toolbar.node);
    }
    const restyled = (!status.dragging && this.theme.refresh(root)) || themeChanged;
    Object.assign(root.dataset, {
      page: status.page,
      stale: status.stale ?? "",
      busy: this.channel.busy,
    });
    if (this.fresh("viewId", status.viewId)) this.head.style.minHeight = "";
    this.controls.node.hidden = !parts.controls;
    if (!parts.controls) this.controls.aside.hidden = true;
    // An earlier answer must not put back the value of a control that has just been changed.
    else if (!this.channel.connected || !this.channel.queue.some(({ type }) => type === "set")) {
      this.controls.show(parts.controls, status.page);
    }
    this.board.node.hidden = toolbar.node.hidden = !parts.board;
    toolbar.showHistory(status);
    toolbar.history.hidden = !parts.board && !status.canUndo && !status.canRedo;
    if (this.fresh("has board", Boolean(parts.board))) {
      (parts.board ? toolbar.editing : this.present).before(toolbar.history);
    }
    if (this.fresh("steps", JSON.stringify(parts.words.steps))) {
      this.steps.replaceChildren(...parts.words.steps.map(this.action));
    }
    this.paintNotices();
    this.sheet.show(parts.sheet, status.viewId);
    this.progress.hidden = !status.progress;
    if (status.progress) [this.task.textContent, this.bar.value] = status.progress;
    if (status.stopped) this.task.append(" (stopped)");
    setText(this.stopper, status.stopped ? "Continue" : "Stop");
    this.slider.answer();
    this.panels.show(
      panels.map((_, index) => parts[`panel${index}`]),
      restyled,
    );
    this.paintFrame(false);
    if (parts.board) {
      toolbar.show(parts.board);
      this.board.answer();
    }
    // Fetched once the first picture is up, so that no view has to wait for it.
    this.preloading ??= setTimeout(this.plotly, 50);
  }

  action = ({ id, label, key }) =>
    button(label, () => this.send({ type: "press", id }), {
      ...(key && { "data-key": key }),
      class: key?.includes("PageDown") ? "sv-primary" : "",
    });

  paintNotices() {
    const { problem, copied } = this.effects;
    const all = [
      ...this.hostNotices,
      ...(copied ? [{ text: `The ${copied} is copied.`, alert: true, good: true }] : []),
      ...(problem ? [{ text: problem, alert: true }] : []),
      ...(this.board.cursor ? [{ text: CURSOR_HELP }] : []),
      ...this.channel.parts.words.notices,
      ...(this.backup?.notices ?? []),
    ];
    if (!this.fresh("notices", JSON.stringify(all))) return;
    const note = ({ text, actions = [], good = false, waiting = false }) =>
      box(
        good ? "notice sv-good" : "notice",
        element("span", {}, text),
        ...actions.map(this.action),
        ...(waiting ? [element("progress", { "aria-label": "Progress" })] : []),
      );
    this.alerts.replaceChildren(...all.filter(({ alert }) => alert).map(note));
    this.footnotes.replaceChildren(...all.filter(({ alert }) => !alert).map(note));
  }

  // All that follows the slider.
  paintFrame(withBoard) {
    const frame = this.slider.frame();
    const { words, readouts: still = [] } = this.channel.parts;
    const sentence = (!words.heading && frame?.sentence) || words.sentence;
    setText(this.heading, words.heading);
    setText(this.words, sentence);
    const readouts = [...(frame?.readouts ?? []), ...still];
    // Only their text changes during a drag, which costs far less than new elements.
    if (this.fresh("readouts", String(readouts.map(({ label }) => label)))) {
      const rows = () => [element("dd", { class: "sv-value" }), element("dd")];
      const readout = ({ label }) =>
        element("div", { "data-readout": label }, element("dt", {}, label), ...rows());
      this.readouts.replaceChildren(...readouts.map(readout));
    }
    readouts.forEach(({ value, meaning }, i) => {
      const [, number, words] = this.readouts.children[i].children;
      setText(number, value);
      setText(words, meaning);
    });
    this.panels.follow(frame);
    if (withBoard) this.board.paint();
  }
}
