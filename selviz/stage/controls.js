// The pages, controls and exports, where the host has no widgets of its own to draw them with.

import { confirmForgetting } from "./dialogs.js";
import { box, button, element } from "./dom.js";
import { WIDGETS } from "./widgets.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
const SHARE = "Share and save";
const COPIED_MS = 2500;

export class Controls {
  // A host whose pages have addresses sets this, and the navigation is then made of links.
  /** @type {((page: string) => string) | null} */
  addressOf = null;
  // What a host says where the app has its uploads and its sample editor.
  uploadsNote = "";

  name = element("b", { class: "sv-name" }, "selviz");
  pages = element("nav", { class: "sv-pages", "aria-label": "Pages" });
  share = dropdown(SHARE);
  title = element("h1");
  switches = box("switches");
  formula = element("div", { class: "sv-formula", tabindex: 0, role: "math" });
  top = box("top", this.name, this.pages, this.share.node);
  // The stage puts `node` above the picture, and `aside` beside it if there is room.
  node = box("bar", this.top, box("heading", this.title, this.switches), this.formula);
  fields = box("fields");
  notes = box("notes");
  aside = element("div", { class: "sv-aside", role: "group", "aria-label": "Settings" });
  // By what makes their shape, so that one in use keeps its focus.
  widgets = new Map();

  constructor(stage) {
    this.stage = stage;
    this.aside.append(this.fields, this.notes);
    this.share.node.classList.add("sv-share");
    this.picker = element("input", {
      type: "file",
      accept: ".json",
      hidden: "",
      onchange: () => this.openFile(),
    });
    this.top.append(this.picker);
    // What was picked with the mouse would keep the focus, and with it the keys.
    this.node.onchange = this.aside.onchange = ({ target }) => {
      const isPicked = this.byPointer && target.matches("select, [type=checkbox]");
      if (isPicked) stage.root.focus({ preventScroll: true });
    };
  }

  // Closes the open menu, unless the event is inside it.
  closeMenus = (event) => {
    this.byPointer = !event.key;
    for (const menu of this.top.querySelectorAll("details[open]")) {
      if (event.key === "Escape" || (!event.key && !menu.contains(event.target))) menu.open = false;
    }
  };

  show({ pages, controls, exports, formula, glossary, takesUploads, mostFileBytes }, page) {
    const changed = (name, ...content) => this.stage.fresh(name, JSON.stringify(content));
    this.mostFileBytes = mostFileBytes;
    if (changed("pages", pages, page)) this.showPages(pages, page);
    if (changed("exports", exports)) this.showExports(exports);
    if (changed("formula", formula)) this.formula.replaceChildren(...formula.map(mathNode));
    if (changed("notes", glossary, takesUploads)) {
      const term = ([name, words]) => element("p", {}, element("b", {}, name), `: ${words}.`);
      const note = takesUploads && this.uploadsNote ? [element("p", {}, this.uploadsNote)] : [];
      this.notes.replaceChildren(...glossary.map(term), ...note);
    }
    this.showWidgets(controls);
    this.aside.hidden = !this.fields.children.length && !this.notes.children.length;
  }

  showPages(pages, open) {
    const entry = ({ name, title }) => {
      const visit = (click) => {
        // With a modifier key, a link opens in another tab.
        if (this.addressOf && (click.ctrlKey || click.metaKey || click.shiftKey)) return;
        click.preventDefault();
        this.stage.send({ type: "visit", to: name });
      };
      const current = name === open ? { "aria-current": "page" } : {};
      if (!this.addressOf) return button(title, visit, current);
      return element("a", { href: this.addressOf(name), onclick: visit, ...current }, title);
    };
    const sections = new Map();
    const nodes = pages.flatMap((page) => {
      if (!page.section) return entry(page);
      const isNew = !sections.has(page.section);
      if (isNew) sections.set(page.section, dropdown(page.section));
      const { node, list } = sections.get(page.section);
      list.append(entry(page));
      return isNew ? node : [];
    });
    this.pages.replaceChildren(...nodes);
    this.title.textContent = pages.find(({ name }) => name === open).title;
  }

  // Formats of one thing, labelled like "Board (SVG)" and "Board (PNG)", share a row.
  showExports(exports) {
    const { send, effects, backup } = this.stage;
    const share = (id) => () => {
      if (id === "link") effects.expectCopy();
      send({ type: "share", id });
    };
    const rows = new Map();
    for (const [id, label] of exports) {
      const [, thing = label, format] = label.match(/^(.*) \(([^()]+)\)$/) ?? [];
      rows.set(thing, [...(rows.get(thing) ?? []), { id, label, format }]);
    }
    const row = ([thing, formats]) => {
      if (formats.length === 1) return button(formats[0].label, share(formats[0].id));
      const one = ({ id, label, format }) => button(format, share(id), { "aria-label": label });
      return box("formats", element("span", {}, thing), ...formats.map(one));
    };
    this.share.list.replaceChildren(
      ...[...rows].map(row),
      element("hr"),
      button("Open a scene or lesson file", () => this.picker.click()),
      ...(backup ? [button("Forget everything", () => confirmForgetting(this.stage))] : []),
    );
  }

  showWidgets(controls) {
    const earlier = this.widgets;
    this.widgets = new Map();
    const widget = ({ value, ...control }) => {
      const key = JSON.stringify(control);
      const set = (value) => this.stage.send({ type: "set", id: control.id, value });
      const [node, show] = earlier.get(key) ?? WIDGETS[control.kind](control, set);
      this.widgets.set(key, [node, show]);
      node.title = control.help;
      node.dataset.control = control.id;
      show(value);
      return node;
    };
    fill(this.switches, controls.filter(({ inHeading }) => inHeading).map(widget));
    fill(this.fields, controls.filter(({ inHeading }) => !inHeading).map(widget));
  }

  // One byte past the limit is enough for the engine to refuse the file.
  openFile() {
    const reader = new FileReader();
    reader.onload = () => {
      const content = String(reader.result).split(",")[1] ?? "";
      this.stage.send({ type: "open", content });
    };
    reader.readAsDataURL(this.picker.files[0].slice(0, this.mostFileBytes + 1));
    this.picker.value = "";
  }

  sayCopied() {
    const { summary } = this.share;
    summary.textContent = "Link copied";
    setTimeout(() => summary.replaceChildren(SHARE), COPIED_MS);
  }
}

// A list that closes once something in it is chosen.
function dropdown(label) {
  const [summary, list] = [element("summary", {}, label), box("menu")];
  const node = element("details", {}, summary, list);
  list.addEventListener("click", ({ target }) => {
    if (target.closest("a, button")) node.open = false;
  });
  return { node, summary, list };
}

function mathNode([tag, attributes, ...children]) {
  const node = document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.map((child) => (typeof child === "string" ? child : mathNode(child))));
  return node;
}

// Nodes that stay are not moved, as that would take their focus.
function fill(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  for (const [i, node] of nodes.entries()) {
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
  }
}
