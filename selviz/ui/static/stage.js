// The stage: lays out and paints the parts that Python sends. It knows no learning theory.

import { Board } from "./board.js";
import { Channel } from "./channel.js";
import { box, button, element, oncePerFrame } from "./dom.js";
import { listen } from "./gestures.js";
import { listenForKeys } from "./keys.js";
import { Panels, plotly } from "./panels.js";
import { Slider } from "./slider.js";
import { refreshTheme, theme } from "./theme.js";
import { Toolbar } from "./toolbar.js";

const PRESENTING = "selviz.presenting";
const NOT_MIRRORED = {
  text: "This is too much for the browser to keep through a reload. Save a scene file from Share.",
  actions: [],
};

export class Stage {
  painted = {};
  neighbours = new ResizeObserver(oncePerFrame(() => this.fit()));

  constructor(channel = new Channel(() => this.paint())) {
    this.channel = channel;
    const send = (this.send = (event) => {
      this.root.dataset.busy = true;
      return channel.push(event);
    });
    this.slider = new Slider(channel, send, () => this.paintFrame(true));
    this.board = new Board(channel, () => this.slider.frame());
    this.toolbar = new Toolbar(this.board, send);
    this.panels = new Panels(send);
    this.sentence = element("p", { class: "sv-sentence" });
    this.steps = box("group");
    this.readouts = element("dl", { class: "sv-readouts" });
    this.alerts = element("div", { class: "sv-notices", role: "status" });
    this.footnotes = box("notices");
    this.present = button("Present", () => this.setPresenting(!sessionStorage[PRESENTING]), {
      title: "Large type and no sidebar, for a projector (P)",
      "data-key": "p",
    });
    this.bar = element("progress", { max: 1, "aria-label": "Progress" });
    this.task = element("span");
    this.stopper = button("Stop", () => this.togglePause());
    this.progress = box("progress", this.task, this.bar, this.stopper);
    const side = [this.alerts, this.readouts, this.slider.node, this.panels.node, this.footnotes];
    this.side = element("div", { class: "sv-side", tabindex: 0 }, ...side);
    this.root = box(
      "stage",
      box("head", this.sentence, this.steps, this.present),
      this.toolbar.node,
      box("body", this.board.node, this.side, this.progress),
    );
    // A click leaves the focus here, or Streamlit would draw its ring round the whole page.
    Object.assign(this.root, { hidden: true, tabIndex: -1 });
    listen(this.board, this.toolbar, send);
    listenForKeys(this.root);
    addEventListener("resize", () => this.fit());
    document.body.classList.toggle("sv-presenting", PRESENTING in sessionStorage);
  }

  setPresenting(on) {
    if (on) sessionStorage[PRESENTING] = "on";
    else delete sessionStorage[PRESENTING];
    document.body.classList.toggle("sv-presenting", on);
    this.restyle();
  }

  togglePause() {
    this.channel.paused = !this.channel.paused;
    this.channel.flush();
    this.paint();
  }

  // The stage takes the height that the screen has left.
  fit() {
    if (!this.root.isConnected) return;
    const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.round(this.root.getBoundingClientRect().top + scrolled);
    this.root.style.setProperty("--sv-top", `${top}px`);
  }

  restyle() {
    this.present.ariaPressed = PRESENTING in sessionStorage;
    this.fit();
    if (!theme.palette || !refreshTheme(this.root)) return;
    this.toolbar.offered = null;
    this.paint(true);
  }

  // True when the part is not the one that was last painted.
  fresh(name, part = this.channel.parts[name]) {
    const before = this.painted[name];
    this.painted[name] = part;
    return part !== before;
  }

  paint(restyled = false) {
    const { parts, status } = this.channel;
    theme.palette = parts.palette;
    this.root.hidden = false;
    if (!status.dragging) {
      this.fit();
      restyled = refreshTheme(this.root) || restyled;
    }
    const panels = Object.keys(parts).filter((name) => name.startsWith("panel"));
    this.root.classList.toggle("sv-boardless", !parts.board);
    this.root.classList.toggle("sv-bare", !parts.board && !panels.length);
    this.root.classList.toggle("sv-stale", Boolean(status.stale));
    this.root.dataset.page = status.page;
    this.root.dataset.busy = this.channel.busy;
    this.board.node.hidden = this.toolbar.node.hidden = !parts.board;
    if (this.fresh("words")) this.paintWords(parts.words);
    this.paintProgress();
    this.slider.answer();
    this.panels.show(panels.map((_, index) => parts[`panel${index}`]), restyled);
    this.paintFrame(false);
    if (parts.board) {
      this.toolbar.show(parts.board, status);
      this.board.answer();
    }
    // Fetched once the first picture is up, so that no view has to wait for it.
    this.preloading ??= setTimeout(plotly, 50);
  }

  paintWords({ sentence, heading, steps, notices }) {
    const action = ({ label, key }) =>
      button(label, () => this.send({ type: "press", label }), key ? { "data-key": key } : {});
    const note = ({ text, actions, good }) =>
      box(good ? "notice sv-good" : "notice", element("span", {}, text), ...actions.map(action));
    const all = this.channel.mirrorLost ? [...notices, NOT_MIRRORED] : notices;
    this.sentence.replaceChildren(heading ? element("b", {}, heading) : "", sentence);
    this.steps.replaceChildren(...steps.map(action));
    this.alerts.replaceChildren(...all.filter(({ alert }) => alert).map(note));
    this.footnotes.replaceChildren(...all.filter(({ alert }) => !alert).map(note));
  }

  paintProgress() {
    const { status, paused } = this.channel;
    this.progress.hidden = !status.progress;
    if (!status.progress) return;
    [this.task.textContent, this.bar.value] = status.progress;
    this.stopper.textContent = paused ? "Continue" : "Stop";
  }

  paintFrame(withBoard) {
    const frame = this.slider.frame();
    const readouts = [...(frame?.readouts ?? []), ...(this.channel.parts.readouts ?? [])];
    if (this.fresh("numbers", JSON.stringify(readouts))) {
      const readout = ({ label, value, meaning }) =>
        element(
          "div",
          { "data-readout": label },
          element("dt", {}, label),
          element("dd", { class: "sv-value" }, value),
          element("dd", {}, meaning),
        );
      this.readouts.replaceChildren(...readouts.map(readout));
    }
    this.panels.follow(frame);
    if (withBoard) this.board.paint();
  }
}

// One stage lives as long as the tab, and moves into each page's component.
let stage;

export function render({ parentElement, data, setTriggerValue }) {
  stage ??= new Stage();
  if (data.chartsFirst) plotly();
  if (stage.root.parentNode !== parentElement) {
    stage.slider.pause();
    // A formula above the stage arrives late, and takes some of its height.
    stage.neighbours.observe(parentElement.closest("[data-testid=stMainBlockContainer]"));
    parentElement.append(stage.root);
  }
  stage.channel.attach(data, () => setTriggerValue("rerun", true));
  stage.root.dataset.busy = stage.channel.busy;
  // Streamlit also calls this when its theme changes.
  requestAnimationFrame(() => stage.restyle());
}
