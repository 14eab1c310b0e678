// Puts a stage into a notebook's output. Each view of a widget is one more client of its engine.

import { oncePerFrame } from "../../stage/dom.js";
import { Stage } from "../../stage/stage.js";
import { forgetAsking, loadPlotly, receivePlotly } from "./plotly.js";
import { Transport } from "./transport.js";

// The picture for the saved notebook is made again once nothing has happened for this long.
const STILL_MS = 700;
const WAITING = "Waiting for the notebook's Python. If it was restarted, run this cell again.";

function render({ model, el }) {
  const transport = new Transport(model, el, () => stage.tell([{ text: WAITING, alert: true }]));
  const stage = new Stage({ transport, plotly: () => loadPlotly(transport) });
  const { channel, node } = stage;
  let stillTimer;

  function receive(content, [bytes]) {
    if (content.plotly) return receivePlotly(bytes);
    const answer = JSON.parse(new TextDecoder().decode(bytes));
    const ours = answer.repliesTo === channel.client;
    // Until its own first answer, a view lacks the parts that other answers leave out.
    if (!ours && !channel.opened) return;
    if (ours) transport.answered();
    stage.hostNotices = [];
    channel.receive(answer);
    if (content.edits > model.get("edits")) {
      model.set("edits", content.edits);
      model.save_changes();
    }
    clearTimeout(stillTimer);
    stillTimer = setTimeout(askForStill, STILL_MS);
  }

  function askForStill() {
    if (!channel.busy && !channel.status.dragging) transport.say({ wants: "still" });
  }

  function fit() {
    const height = model.get("height");
    node.style.setProperty("--sv-height", height ? `${height}px` : null);
  }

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
    clearTimeout(stillTimer);
    transport.answered();
    forgetAsking();
    themes.disconnect();
    stage.slider.pause();
    channel.disconnect();
  };
}

export default { render };
