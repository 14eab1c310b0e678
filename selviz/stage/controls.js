// The pages, controls and exports, where the host has no widgets of its own to draw them with.

import { box, button, element } from "./dom.js";

// Each takes a control and a function to call with a new value. It returns the node to show, and
// a function that sets its value.
const KINDS = {
  button: ({ label }, change) => [button(label, () => change(null)), () => {}],

  toggle({ label }, change) {
    const input = element("input", { type: "checkbox", onchange: () => change(input.checked) });
    return [element("label", {}, input, label), (checked) => Object.assign(input, { checked })];
  },

  choice({ label, options, inHeading }, change) {
    const tabs = options.map(([value, words]) => button(words, () => change(value)));
    const group = element(
      "div",
      { class: "sv-group", role: "group", "aria-label": label },
      ...tabs,
    );
    const show = (value) => {
      for (const [i, tab] of tabs.entries()) tab.ariaPressed = options[i][0] === value;
    };
    return [inHeading ? group : box("labelled", label, group), show];
  },

  // Without a value, it shows its label and acts like a list of buttons.
  menu({ label, options, value, inHeading }, change) {
    const items = options.map(([, words]) => element("option", {}, words));
    const onchange = () => change(options[select.selectedIndex - 1][0]);
    const prompt = element("option", { disabled: "", hidden: "" }, label);
    const select = element("select", { "aria-label": label, onchange }, prompt, ...items);
    const show = (now) => {
      select.selectedIndex = 1 + options.findIndex(([option]) => option === now);
    };
    return [value === null || inHeading ? select : element("label", {}, label, select), show];
  },

  steps: (control, change) => KINDS.menu(control, change),
  slider: (control, change) => numeric("range", control, change),
  number: (control, change) => numeric("number", control, change),
};

function numeric(type, { label, least, most, step }, change) {
  const output = element("output", type === "range" ? {} : { hidden: "" });
  const input = element("input", {
    type,
    "aria-label": label,
    min: least,
    max: most,
    step,
    oninput: () => output.replaceChildren(input.value),
    onchange: () => change(input.value === "" ? null : input.valueAsNumber),
  });
  const show = (value) => {
    input.value = output.textContent = value;
  };
  return [element("label", {}, label, input, output), show];
}

export class Controls {
  heading = box("controls sv-heading");
  others = box("controls");
  glossary = box("glossary");
  node = box("bar", this.heading, this.others, this.glossary);
  // By what makes their shape, so that one in use keeps its focus.
  widgets = new Map();

  constructor(stage) {
    this.stage = stage;
  }

  show({ pages, controls, exports, glossary }, page) {
    const { send, effects } = this.stage;
    const share = (id) => {
      if (id === "link") effects.expectCopy();
      send({ type: "share", id });
    };
    const visit = (to) => send({ type: "visit", to });
    const all = [
      { kind: "menu", label: "Page", options: pages, value: page, inHeading: true, act: visit },
      ...controls,
      { kind: "menu", label: "Share and save", options: exports, value: null, act: share },
    ];
    const earlier = this.widgets;
    this.widgets = new Map();
    const nodes = all.map((control) => {
      const { value, act = (value) => send({ type: "set", id: control.id, value }) } = control;
      const key = JSON.stringify({ ...control, value: value === null });
      const [node, show] = earlier.get(key) ?? KINDS[control.kind](control, act);
      this.widgets.set(key, [node, show]);
      node.title = control.help ?? "";
      show(value);
      return node;
    });
    fill(
      this.heading,
      nodes.filter((_, i) => all[i].inHeading),
    );
    fill(
      this.others,
      nodes.filter((_, i) => !all[i].inHeading),
    );
    const term = ([name, words]) => element("span", {}, element("b", {}, name), `: ${words}. `);
    this.glossary.replaceChildren(...glossary.map(term));
  }
}

// Nodes that stay are not moved, as that would take their focus.
function fill(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  for (const [i, node] of nodes.entries()) {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
  }
}
