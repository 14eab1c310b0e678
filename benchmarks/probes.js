// Timers that run inside the page. "Painted" is the first animation frame after the change.

const frame = () => new Promise(requestAnimationFrame);
const sent = [];
// The app's stage talks over a socket, and a published page's to a worker.
for (const [line, method] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
  const send = line.prototype[method];
  line.prototype[method] = function (data) {
    sent.push(data);
    send.call(this, data);
  };
}

window.probes = {
  // With the mouse down on a point: one pointer event a frame, each timed until an answer that
  // includes it is painted.
  async drag([x, y, seconds, radius = 12]) {
    const board = document.querySelector("[data-testid=board]");
    const [moved, painted] = [[], []];
    sent.length = 0;
    // A redraw of the first chart counts unless the picture is marked as stale.
    let charts = 0;
    const count = () => document.querySelector(".sv-stage[data-stale='']") && (drawn = true);
    let drawn = false;
    const watcher = new MutationObserver(count);
    const chart = document.querySelector(".sv-chart");
    if (chart) watcher.observe(chart, { subtree: true, attributeFilter: ["d", "transform"], childList: true });
    new MutationObserver(async () => {
      await frame();
      painted.push(performance.now());
    }).observe(board, { attributeFilter: ["data-ack"] });
    const start = await frame();
    while ((await frame()) < start + 1000 * seconds) {
      [charts, drawn] = [charts + drawn, false];
      const angle = moved.length / 10;
      const place = { clientX: x + radius * Math.cos(angle), clientY: y + radius * Math.sin(angle) };
      moved.push(performance.now());
      board.dispatchEvent(new PointerEvent("pointermove", { ...place, pointerId: 1 }));
    }
    while (painted.length < sent.length || document.querySelector("[data-busy=true]")) await frame();
    const numbers = sent.map((data) => JSON.parse(data).events.at(-1).number);
    const first = numbers.at(-1) - moved.length + 1;
    const waits = moved.map((time, i) => painted[numbers.findIndex((n) => n >= first + i)] - time);
    watcher.disconnect();
    const [rate, frames] = [painted.length / seconds, moved.length / seconds];
    return { waits, rate, frames, charts: charts / seconds };
  },

  // Sweeps the live slider, one value a frame.
  async scrub(seconds) {
    const slider = document.querySelector(".sv-slider input");
    const [least, step] = [Number(slider.min), Number(slider.step)];
    const steps = Math.round((slider.max - least) / step);
    let frames = 0;
    sent.length = 0;
    const start = await frame();
    while ((await frame()) < start + 1000 * seconds) {
      slider.value = least + step * ((frames++ * 3) % steps);
      slider.dispatchEvent(new Event("input"));
    }
    return { rate: frames / seconds, messages: sent.length };
  },

  // From the next press of the mouse until the page passes a test and that is painted.
  afterPress(test) {
    const passes = new Function(`return ${test}`);
    this.result = new Promise((resolve) => {
      const timed = async ({ timeStamp }) => {
        while (!passes()) await frame();
        await frame();
        resolve(performance.now() - timeStamp);
      };
      addEventListener("pointerup", timed, { once: true, capture: true });
    });
  },

  // Notes when the stage last changed, and first showed progress, since the last click or key.
  watchStage() {
    const note = ({ timeStamp }) => Object.assign(this, { pressed: timeStamp, progressed: null });
    for (const type of ["pointerup", "keydown"]) addEventListener(type, note, true);
    const changes = { subtree: true, childList: true, attributeFilter: ["data-ack", "hidden"] };
    new MutationObserver(async () => {
      const waiting = document.querySelector(".sv-progress:not([hidden])");
      await frame();
      this.changed = performance.now();
      if (waiting) this.progressed ??= this.changed;
    }).observe(document.querySelector(".sv-stage"), changes);
  },

  answered() {
    return (this.progressed ?? this.changed) - this.pressed;
  },
};
