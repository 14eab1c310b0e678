// A text area in which Tab starts a row's next cell. Python reads the rows and writes them.

const STYLE = `width: 100%; height: 11rem; box-sizing: border-box; padding: 0.5rem; tab-size: 8;
  font: 0.85rem/1.5 var(--st-code-font); color: var(--st-text-color); resize: vertical;
  background: var(--st-secondary-background-color); border: 1px solid var(--st-border-color);
  border-radius: 0.5rem;`;

export default function render({ parentElement, data, setStateValue }) {
  const area =
    parentElement.querySelector("textarea") ??
    parentElement.appendChild(document.createElement("textarea"));
  if (area.dataset.revision !== String(data.revision)) {
    area.dataset.revision = data.revision;
    area.value = area.dataset.sent = data.text;
  }
  Object.assign(area, { wrap: "off", spellcheck: false, placeholder: "1\t3\t−\n2.5\t4\t+" });
  area.setAttribute("aria-label", "The points, one a line");
  area.style.cssText ||= STYLE;

  const send = () => {
    if (area.value === area.dataset.sent) return;
    area.dataset.sent = area.value;
    setStateValue("typed", { text: area.value, at: Date.now() });
  };
  area.onblur = send;
  area.oninput = ({ inputType }) => {
    if (["insertLineBreak", "insertFromPaste", "insertFromDrop"].includes(inputType)) send();
  };
  area.onkeydown = (event) => {
    const line = area.value.slice(0, area.selectionStart).split("\n").pop();
    // On an empty or a full row, Tab moves on as usual, so the keyboard is never trapped.
    if (event.key !== "Tab" || event.shiftKey || !/^[^\t ]+(\t[^\t ]+)?$/.test(line)) return;
    event.preventDefault();
    const at = area.selectionEnd;
    const next = area.value.slice(at).match(/^[^\t\n]*\t([^\t\n]*)/);
    if (next) area.setSelectionRange(at + next[0].length - next[1].length, at + next[0].length);
    else area.setRangeText("\t", at, at, "end");
  };
}
