// Puts a stage into a notebook's output. Each view of a widget is one more client of its engine.

import { oncePerFrame } from "../../stage/dom.js";
import { Stage } from "../../stage/stage.js";

// Every board has its own copy of this module, so they share plotly.js through the page.
const PLOTLY = Symbol.for("selviz.plotly");
// The picture for the saved notebook is made again once nothing has happened for this long.
const STILL_MS = 700;
const NO_KERNEL_MS = 2000;
// Jupyter's server holds a reply until TCP has acknowledged its "busy" message, which can take
// 40 ms. An empty message carries that acknowledgement at once.
const NUDGES_MS = [6, 14, 26];

async function unpackPlotly(bytes) {
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const parts = ["const module = { exports: {} };", await new Response(stream).blob()];
  const script = new Blob([...parts, "\nexport default module.exports;"], {
    type: "text/javascript",
  });
  const address = URL.createObjectURL(script);
  return import(address).then((found) => found.default).finally(() => URL.revokeObjectURL(address));
}

function render({ model, el }) {
  globalThis[PLOTLY] ??= {};
  const shared = globalThis[PLOTLY];
  shared.promise ??= new Promise((resolve) => Object.assign(shared, { resolve }));
  const plotly = () => {
    if (!shared.askedBy) model.send({ wants: "plotly" });
    shared.askedBy ??= el;
    return shared.promise;
  };
  let stillTimer;
  let nudges = [];
  const nudge = () => channel.inFlight && model.send({});
  const send = (message) => {
    for (const timer of [stillTimer, ...nudges]) clearTimeout(timer);
    model.send({ message });
    if (el.closest(".jp-OutputArea")) nudges = NUDGES_MS.map((wait) => setTimeout(nudge, wait));
  };
  const stage = new Stage({ transport: { send }, plotly });
  const { channel, node } = stage;

  function receive(content, [bytes]) {
    if (content.plotly) {
      shared.arrived ??= unpackPlotly(bytes).then(shared.resolve);
      return;
    }
    const answer = JSON.parse(new TextDecoder().decode(bytes));
    // Until its own first answer, a view lacks the parts that other answers leave out.
    if (!channel.opened && answer.repliesTo !== channel.client) return;
    if (!channel.opened) {
      clearTimeout(waiting);
      stage.hostNotices = [];
    }
    channel.receive(answer);
    if (content.edits > model.get("edits")) {
      model.set("edits", content.edits);
      model.save_changes();
    }
    clearTimeout(stillTimer);
    if (!channel.busy && !channel.status.dragging) {
      stillTimer = setTimeout(() => model.send({ wants: "still" }), STILL_MS);
    }
  }

  const fit = () => {
    const height = model.get("height");
    node.style.setProperty("--sv-height", height ? `${height}px` : null);
  };
  const waiting = setTimeout(
    () => stage.tell([{ text: "The board appears once the notebook's Python is free to answer." }]),
    NO_KERNEL_MS,
  );
  // The notebook's shortcuts would turn the cell to text, or delete it. Only Save is let through.
  node.addEventListener("keydown", (event) => {
    if (!((event.ctrlKey || event.metaKey) && event.key === "s")) event.stopPropagation();
  });
  // JupyterLab and marimo both name their theme on the body.
  const themes = new MutationObserver(oncePerFrame(() => stage.restyle()));
  themes.observe(document.body, { attributeFilter: ["class", "data-jp-theme-name", "data-theme"] });
  node.classList.add("sv-notebook");
  node.dataset.jpSuppressContextMenu = "";
  fit();
  el.append(node);
  model.on("change:height", fit);
  model.on("msg:custom", receive);
  channel.connect();
  return () => {
    for (const timer of [waiting, stillTimer]) clearTimeout(timer);
    themes.disconnect();
    stage.slider.pause();
    channel.disconnect();
    if (shared.askedBy === el && !shared.arrived) shared.askedBy = null;
  };
}

export default { render };
