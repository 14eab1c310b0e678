// One widget for each kind of control. Each takes a control and a function to call with a new
// value. It returns the node to show, and a function that sets its value.

import { box, button, element } from "./dom.js";

const field = (label, input, ...beside) =>
  element("label", { class: "sv-field" }, element("span", {}, label), ...beside, input);

export const WIDGETS = {
  button: ({ label }, change) => [button(label, () => change(null)), () => {}],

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
    return [inHeading ? group : box("field", element("span", {}, label), group), show];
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
    return [field(control.label, input), (value) => Object.assign(input, { value })];
  },
};

function numeric(type, { label, least, most, step }, change) {
  const onchange = () => change(input.value === "" ? null : input.valueAsNumber);
  const limits = { min: least, max: most, step };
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
