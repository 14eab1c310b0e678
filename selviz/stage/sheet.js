// The answer sheet of homework. Each key press is reported, so a reload loses nothing.

import { box, button, element } from "./dom.js";

// It must fit in one message.
const MOST_FILE_BYTES = 8_000_000;

export class Sheet {
  node = element("div", { class: "sv-sheet", role: "group", "aria-label": "Your answers" });
  // For each row, a function that shows it.
  rows = [];
  note = element("small");

  constructor(stage) {
    this.stage = stage;
  }

  show(sheet, viewId) {
    this.node.hidden = !sheet;
    const shape = sheet && [viewId, { ...sheet, note: "", rows: sheet.rows.map(shapeOf) }];
    const isNew = this.stage.fresh("sheet", JSON.stringify(shape));
    if (!sheet) return;
    if (isNew) this.build(sheet);
    // An earlier answer must not take back what has been typed since.
    else if (this.stage.channel.queue.some(({ type }) => type === "set")) return;
    for (const [i, show] of this.rows.entries()) show(sheet.rows[i]);
    this.note.textContent = sheet.note;
  }

  build(sheet) {
    const made = sheet.rows.map((row) => {
      const change = (value) => this.stage.send({ type: "set", id: row.id, value });
      const isCall = row.kind === "call";
      const [input, showValue] = (isCall ? callButtons : textField)(row, sheet, change);
      const [note, verdict] = [element("small"), element("b")];
      const children = [element("span", {}, row.label, verdict), input, note];
      const node = isCall ? box("call", ...children) : element("label", {}, ...children);
      const show = (now) => {
        showValue(now.value);
        note.textContent = now.note;
        node.dataset.right = now.right;
        verdict.textContent = now.right === null ? "" : now.right ? " ✓ right" : " ✗ wrong";
      };
      return { node, show };
    });
    this.rows = made.map(({ show }) => show);
    this.node.replaceChildren(...made.map(({ node }) => node));
    if (sheet.rows.some(({ kind }) => kind === "name")) this.node.append(this.handIn());
    if (sheet.due) this.node.append(this.saving());
  }

  press = (id) => this.stage.send({ type: "press", id });

  handIn() {
    const handIn = () => {
      const name = /** @type {HTMLInputElement} */ (this.node.querySelector("[required]"));
      if (name.reportValidity()) this.press("sheet:hand-in");
    };
    return box("hand-in", button("Hand in", handIn, { class: "sv-primary" }), this.note);
  }

  saving() {
    const onchange = () => {
      this.stage.controls.sendFile(picker.files[0], "sheet:open", MOST_FILE_BYTES);
      picker.value = "";
    };
    const picker = element("input", { type: "file", accept: ".json", hidden: "", onchange });
    const title = "A file of your work so far. A browser may erase its own copy after a week.";
    const save = button("Save for later", () => this.press("sheet:save"), { title });
    const open = button("Open saved work", () => picker.click());
    return box("hand-in", save, open, picker);
  }
}

const shapeOf = ({ id, kind, label }) => [id, kind, label];

function callButtons({ label }, { calls, locked }, change) {
  const show = (now) => {
    for (const node of buttons) node.ariaPressed = node.value === now;
  };
  const buttons = calls.map(([value, words]) => {
    const onclick = () => {
      show(value);
      change(value);
    };
    const node = button(element("span", {}, words), onclick, { value });
    return Object.assign(node, { disabled: locked, ariaLabel: `${label}: ${words}` });
  });
  return [box("group", ...buttons), show];
}

function textField({ kind, letters }, { locked }, change) {
  const input = element(kind === "sentence" ? "textarea" : "input", {
    maxlength: letters,
    // Computers are shared, so the browser must not offer these to the next student.
    autocomplete: "off",
    oninput: () => change(input.value),
  });
  Object.assign(input, { readOnly: locked, required: kind === "name" });
  const show = (value) => {
    if (input.value !== value) input.value = value;
  };
  return [input, show];
}
