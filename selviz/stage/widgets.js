// One widget for each kind of control. Each takes a control and a function to call with a new
// value. It returns the node to show, a function that sets its value, and where any children go.

import { box, button, element, field } from "./dom.js";
import { typing } from "./typing.js";

const titled = (label, group) => box("field", element("span", {}, label), group);

export const WIDGETS = {
  button: press,
  copy: press,
  note: ({ label }) => [element("p", { class: "sv-note" }, label)],
  problem: ({ label }) => [element("p", { class: "sv-problem", role: "alert" }, label)],
  question: ({ label }) => [element("p", { class: "sv-problem sv-asks", role: "alert" }, label)],
  code: ({ label }) => [element("input", { value: label, readonly: "", "aria-label": "Link" })],
  line: (control, change) => text("input", control, change),
  paragraph: (control, change) => text("textarea", control, change),
  typing,
  file: files,
  files,

  paste({ label }, change) {
    const area = element("textarea", { "aria-label": label, rows: 5, wrap: "off" });
    // The text stays, so that a table that could not be read can be mended.
    const read = () => change(area.value);
    return [box("fields", area, button("Read", read))];
  },

  grid() {
    const table = element("table");
    const line = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
    const show = (named) => {
      const columns = Object.values(named);
      const rows = (columns[0] ?? []).map((_, i) => columns.map((column) => column[i]));
      table.replaceChildren(line("th", Object.keys(named)), ...rows.map((row) => line("td", row)));
    };
    return [element("div", { class: "sv-grid", tabindex: 0 }, table), show];
  },

  row({ label }) {
    const inside = box("row");
    return [label ? titled(label, inside) : inside, null, inside];
  },

  section() {
    const inside = box("fields sv-section");
    return [inside, null, inside];
  },

  panel({ label }, change) {
    const onclick = () => change(!node.open);
    const inside = box("fields");
    const summary = element("summary", { onclick }, label);
    const node = element("details", { class: "sv-fold" }, summary, inside);
    return [node, (open) => Object.assign(node, { open }), inside];
  },

  several({ label, options }, change) {
    const chosen = () => options.filter((_, i) => boxes[i].checked).map(([value]) => value);
    const onchange = () => change(chosen());
    const boxes = options.map(() => element("input", { type: "checkbox", onchange }));
    const tick = ([, words], i) => element("label", { class: "sv-toggle" }, boxes[i], words);
    const named = { class: "sv-several", role: "group", "aria-label": label };
    const list = element("div", named, ...options.map(tick));
    const show = (now) => {
      for (const [i, [value]] of options.entries()) boxes[i].checked = now.includes(value);
    };
    return [titled(label, list), show];
  },

  toggle({ label }, change) {
    const input = element("input", { type: "checkbox", onchange: () => change(input.checked) });
    const node = element("label", { class: "sv-toggle" }, input, label);
    return [node, (checked) => Object.assign(input, { checked })];
  },

  choice({ label, options, inHeading }, change) {
    const show = (value) => {
      for (const [i, tab] of tabs.entries()) tab.ariaPressed = options[i][0] === value;
    };
    const tabs = options.map(([value, words]) =>
      button(words, () => {
        show(value);
        change(value);
      }),
    );
    const named = { class: "sv-tabs", role: "group", "aria-label": label };
    const group = element("div", named, ...tabs);
    return [inHeading ? group : titled(label, group), show];
  },

  // Without a value, it shows a prompt and acts like a list of buttons.
  menu({ label, options, inHeading }, change) {
    const items = options.map(([, words]) => element("option", {}, words));
    const onchange = () => change(options[select.selectedIndex - 1][0]);
    const hidden = { disabled: "", hidden: "" };
    const prompt = element("option", hidden, inHeading ? label : "Choose one");
    const select = element("select", { "aria-label": label, onchange }, prompt, ...items);
    const show = (now) => {
      select.selectedIndex = 1 + options.findIndex(([option]) => option === now);
    };
    return [inHeading ? select : field(label, select), show];
  },

  steps({ label, options }, change) {
    const limits = { label, least: 0, most: options.length - 1, step: 1 };
    const [node, show] = range(
      limits,
      (index) => change(options[index][0]),
      (index) => options[index][1],
    );
    return [node, (now) => show(options.findIndex(([option]) => option === now))];
  },

  slider: (control, change) => range(control, change, String),

  number(control, change) {
    const input = numeric("number", control, change);
    return [field(control.label, input), unlessTyping(input)];
  },
};

function press({ label, primary }, change) {
  return [button(label, () => change(null), primary ? { class: "sv-primary" } : {})];
}

function text(tag, { label, most }, change) {
  const onchange = () => change(input.value);
  const input = element(tag, { maxlength: most ?? "", onchange });
  return [field(label, input), unlessTyping(input)];
}

// An answer to something else must not wipe out what is being typed.
function unlessTyping(input) {
  let typed = false;
  input.oninput = input.onblur = ({ type }) => {
    typed = type === "input";
  };
  input.addEventListener("change", input.onblur);
  return (value) => typed || Object.assign(input, { value });
}

// The input covers its box, so files can be dropped on it too.
function files({ kind, label, most }, change) {
  const onchange = () => {
    for (const file of input.files) change(file);
    input.value = "";
  };
  const input = element("input", { type: "file", "aria-label": label, onchange });
  input.multiple = kind === "files";
  const how = element("small", {}, `Choose or drop. Up to ${Math.floor(most / 1e6)} MB.`);
  return [element("label", { class: "sv-files" }, label, how, input)];
}

function numeric(type, { label, least, most, step }, change) {
  const onchange = () => change(input.value === "" ? null : input.valueAsNumber);
  const limits = { min: least, max: most, step: step ?? "any" };
  const input = element("input", { type, "aria-label": label, ...limits, onchange });
  return input;
}

function range(control, change, words) {
  const [input, shown] = [numeric("range", control, change), element("b")];
  input.oninput = () => {
    shown.textContent = input.ariaValueText = words(input.valueAsNumber);
  };
  const show = (value) => {
    // An answer to something else must not pull the thumb from under the pointer.
    if (input.matches(":active")) return;
    input.value = value;
    input.oninput();
  };
  return [field(control.label, input, shown), show];
}
