// Lines of text that count as they are typed. Tab starts a row's next cell. Python reads the rows.

import { element } from "./dom.js";

// A pause this long ends a burst of keys, which is then one step of Undo.
const PAUSE_MS = 250;

export function typing({ label }, change) {
  let timer, sent, revision;
  const send = () => {
    clearTimeout(timer);
    if (area.value !== sent) change(area.value);
    sent = area.value;
  };
  const oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(send, PAUSE_MS);
  };
  const area = element("textarea", {
    "aria-label": "The points, one a line",
    placeholder: "1\t3\t−\n2.5\t4\t+",
    wrap: "off",
    spellcheck: false,
    oninput,
    onblur: send,
    onkeydown: (key) => nextCell(area, key),
  });
  const show = (value) => {
    if (value.revision !== revision) area.value = sent = value.text;
    revision = value.revision;
  };
  return [element("label", { class: "sv-typing" }, label, area), show];
}

function nextCell(area, event) {
  const line = area.value.slice(0, area.selectionStart).split("\n").pop();
  // On an empty or a full row, Tab moves on as usual, so the keyboard is never trapped.
  if (event.key !== "Tab" || event.shiftKey || !/^[^\t ]+(\t[^\t ]+)?$/.test(line)) return;
  event.preventDefault();
  const at = area.selectionEnd;
  const next = area.value.slice(at).match(/^[^\t\n]*\t([^\t\n]*)/);
  if (next) area.setSelectionRange(at + next[0].length - next[1].length, at + next[0].length);
  else area.setRangeText("\t", at, at, "end");
}
