// The live slider. It steps through frames that Python has made, and reports on release.

import { box, button, clamp, element, oncePerFrame, setText } from "./dom.js";

export class Slider {
  // True while the thumb is ahead of what Python knows.
  ahead = false;
  playing = null;
  setting = null;
  viewId = null;
  // The number of the event that last reported it.
  reported = 0;

  constructor(channel, send, onFrame) {
    this.channel = channel;
    this.send = send;
    this.paintFrame = oncePerFrame(() => {
      this.caption();
      onFrame();
    });
    this.input = element("input", {
      type: "range",
      oninput: () => this.scrub(),
      onchange: () => this.report(),
      // A thumb that comes back to where it began fires no change.
      onpointerup: () => this.ahead && !this.playing && this.report(),
    });
    this.label = element("b");
    this.output = element("span", { "data-testid": "slider-caption" });
    this.mark = box("mark");
    const key = (name, title) => ({ "data-key": name, title, "aria-keyshortcuts": name });
    this.play = button("Play", () => this.toggle(), key("Space", "Play or pause (Space)"));
    const stepper = (text, by, label, name) =>
      button(text, () => this.step(by), {
        "aria-label": label,
        ...key(name, `${label} (arrow key)`),
      });
    const back = stepper("‹", -1, "Step back", "ArrowLeft");
    const forward = stepper("›", 1, "Step forward", "ArrowRight");
    const buttons = box("group", this.play, back, forward);
    const track = box("track", this.input, this.mark);
    this.node = box("slider", box("caption", this.label, this.output), buttons, track);
  }

  get spec() {
    return this.channel.parts.slider;
  }

  get frames() {
    return this.channel.parts.frames ?? [];
  }

  frame() {
    const value = this.input.valueAsNumber;
    if (!this.ahead || value === this.spec?.now.value) return this.spec?.now;
    return this.frames.findLast((frame) => frame.value <= value + 1e-9) ?? this.spec?.now;
  }

  answer() {
    const { spec, input } = this;
    this.node.hidden = !spec || spec.hidden;
    // Play does not run on into another view or another step of a lesson.
    const { viewId } = this.channel.status;
    if (spec?.setting !== this.setting || viewId !== this.viewId) this.release();
    [this.setting, this.viewId] = [spec?.setting, viewId];
    if (!spec) return;
    if (this.reported && !this.channel.waitsFor(this.reported)) {
      [this.ahead, this.reported] = [false, 0];
    }
    Object.assign(input, { min: spec.least, max: spec.most, step: spec.step });
    if (!this.ahead) input.value = spec.now.value;
    input.ariaLabel = spec.label;
    setText(this.label, spec.label);
    this.mark.hidden = !spec.mark;
    if (spec.mark) {
      setText(this.mark, spec.mark[1]);
      const at = (spec.mark[0] - spec.least) / (spec.most - spec.least);
      this.mark.style.setProperty("--at", at);
      this.mark.classList.toggle("sv-leftward", at > 0.5);
    }
    this.caption();
  }

  caption() {
    this.input.ariaValueText = this.frame()?.caption ?? "";
    setText(this.output, this.input.ariaValueText);
  }

  release() {
    this.stop();
    [this.ahead, this.reported] = [false, 0];
  }

  show(value) {
    this.input.value = value;
    [this.ahead, this.reported] = [true, 0];
    this.paintFrame();
  }

  scrub() {
    this.stop();
    this.show(this.input.value);
    if (!this.channel.parts.frames) this.report();
  }

  report() {
    const value = this.input.valueAsNumber;
    this.reported = this.send({ type: "slide", setting: this.setting, value });
  }

  step(by) {
    const { least, most, step } = this.spec;
    this.stop();
    this.show(clamp(this.input.valueAsNumber + by * step, least, most));
    this.report();
  }

  stop() {
    clearInterval(this.playing);
    this.playing = null;
    Object.assign(this.play, { textContent: "Play", className: "sv-primary" });
  }

  pause() {
    if (!this.playing) return;
    this.stop();
    this.report();
  }

  toggle() {
    // During a drag the frames are those of the points as they were.
    if (this.playing || this.channel.status.dragging) return this.pause();
    const next = () => this.frames.find((frame) => frame.value > this.input.valueAsNumber + 1e-9);
    const { least, most, step } = this.spec;
    this.show(this.input.valueAsNumber + step > most + 1e-9 ? least : this.input.value);
    Object.assign(this.play, { textContent: "Pause", className: "sv-primary sv-playing" });
    // After an edit the frames take a moment to arrive, and playing waits for them.
    const advance = () => (next() ? this.show(next().value) : this.frames.length && this.pause());
    const tick = () => (this.channel.parts.frames ? advance() : this.askForNext());
    this.playing = setInterval(tick, 1000 * this.spec.pace);
  }

  // Without frames, playing goes at the pace of Python's answers.
  askForNext() {
    if (this.reported || this.channel.status.more) return;
    const value = this.input.valueAsNumber;
    this.show(value + this.spec.step);
    this.report();
    if (this.input.valueAsNumber === value) this.stop();
  }
}
