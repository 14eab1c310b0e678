// Puts the stage into Streamlit's page. All that depends on that page's DOM is in this folder.

import { Backup } from "../../../stage/backup.js";
import { oncePerFrame, scriptLoader } from "../../../stage/dom.js";
import { Stage } from "../../../stage/stage.js";
import { typing } from "../../../stage/typing.js";
import { Socket } from "./socket.js";

// One stage lives as long as the tab, and moves into each page's component.
const socket = new Socket((text, waiting) =>
  stage.tell(text ? [{ text, alert: true, good: waiting, waiting }] : []),
);
const plotly = scriptLoader(new URL("../../../plotly.min.js", import.meta.url), "Plotly");
const stage = new Stage({ transport: socket, plotly, backup: new Backup(), keyScope: document });

// The stage takes the height that the screen has left.
function fit() {
  const scrolled = stage.node.closest("[data-testid=stMain]")?.scrollTop ?? 0;
  const top = Math.round(stage.node.getBoundingClientRect().top + scrolled);
  stage.node.style.setProperty("--sv-height", `calc(100dvh - ${top + 10}px)`);
}
// A formula above the stage arrives late, and takes some of its height.
const neighbours = new ResizeObserver(oncePerFrame(fit));

// On a phone held sideways, Streamlit would leave the sidebar open.
if (innerHeight < 500 && navigator.maxTouchPoints) {
  const collapse = document.querySelector("[aria-controls=stSidebar][aria-expanded=true]");
  /** @type {HTMLElement} */ (collapse)?.click();
}

// Streamlit's controls act on the slider's value too, so Play stops and reports it first.
document.addEventListener("pointerdown", ({ target }) => {
  if (!stage.node.contains(/** @type {Node} */ (target))) stage.slider.pause();
  socket.dismiss();
});

document.addEventListener("click", ({ target }) => {
  const copies = /** @type {Element} */ (target).closest("[class*=st-key-copy] button");
  if (copies) stage.effects.expectCopy();
});

// What was picked with the mouse would keep the focus, and with it the keys.
const PICKED =
  "[role=radio], [role=listbox]:not([aria-multiselectable=true]), label:has([type=checkbox]), summary";
function releaseFocus({ target, pointerType }) {
  const control = pointerType === "mouse" && target.closest(PICKED);
  const holder = document.activeElement;
  if (!control) return;
  setTimeout(() => {
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    if (focused === holder || control.contains(focused)) focused.blur();
  });
}
document.addEventListener("pointerup", releaseFocus, true);

export function render({ parentElement, data, setTriggerValue }) {
  if (data.chartsFirst) plotly();
  if (stage.node.parentNode !== parentElement) {
    stage.slider.pause();
    parentElement.append(stage.node);
    neighbours.observe(
      parentElement.closest("[data-testid=stMainBlockContainer]") ?? document.body,
    );
  }
  fit();
  socket.attach(stage.channel, data, () => setTriggerValue("rerun", true));
  stage.root.dataset.busy = stage.channel.busy;
  // Streamlit also calls this when its theme changes.
  requestAnimationFrame(() => stage.restyle());
}

// What is typed goes over the stage's socket, so the board follows without a rerun.
export function renderTyping({ parentElement, data: { id, label, value } }) {
  if (!parentElement.show) {
    const [node, show] = typing({ label }, (text) => stage.send({ type: "set", id, value: text }));
    parentElement.append(node);
    parentElement.show = show;
  }
  parentElement.show(value);
}
