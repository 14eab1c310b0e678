// The pages, controls and panels, where the host has no widgets of its own to draw them with.

import { box, button, element } from "./dom.js";
import { WIDGETS } from "./widgets.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";

export class Controls {
  // A host whose pages have addresses sets this, and the navigation is then made of links.
  /** @type {((page: string) => string) | null} */
  addressOf = null;

  name = element("b", { class: "sv-name" }, "selviz");
  pages = element("nav", { class: "sv-pages", "aria-label": "Pages" });
  title = element("h1");
  switches = box("switches");
  formula = element("div", { class: "sv-formula", tabindex: 0, role: "math" });
  top = box("top", this.name, this.pages);
  // The stage puts `node` above the picture, and `aside` beside it if there is room.
  node = box("bar", this.top, box("heading", this.title, this.switches), this.formula);
  fields = box("fields");
  aside = element("div", { class: "sv-aside", role: "group", "aria-label": "Settings" });
  // By what makes their shape, so that one in use keeps its focus.
  widgets = new Map();
  reading = Promise.resolve();

  constructor(stage) {
    this.stage = stage;
    this.aside.append(this.fields);
    // What was picked with the mouse would keep the focus, and with it the keys.
    this.node.onchange = this.aside.onchange = ({ target }) => {
      const isPicked = this.byPointer && target.matches("select, [type=checkbox]");
      if (isPicked) stage.root.focus({ preventScroll: true });
    };
  }

  // Closes an open menu, or a panel that hangs from the heading, unless the event is inside it.
  closeMenus = ({ key, target }) => {
    this.byPointer = !key;
    if ((key && key !== "Escape") || target.closest("dialog")) return;
    for (const menu of this.node.querySelectorAll("details[open]")) {
      if (key && menu.contains(target)) menu.firstChild.focus();
      if (key || !menu.contains(target)) menu.firstChild.click();
    }
  };

  show({ pages, controls, formula, mostFileBytes }, page) {
    const changed = (name, ...content) => this.stage.fresh(name, JSON.stringify(content));
    this.mostFileBytes = mostFileBytes;
    const focused = this.stage.root.querySelector(":focus");
    if (changed("pages", pages, page)) this.showPages(pages, page);
    if (changed("formula", formula)) this.formula.replaceChildren(...formula.map(mathNode));
    this.showWidgets(controls);
    this.aside.hidden = !this.fields.children.length;
    if (focused && !focused.isConnected) this.refocus(focused.closest("[data-control]"));
  }

  // The focus goes to the widget that has replaced this one. In a notebook, keys that were lost
  // to the page would edit its cells.
  refocus(gone) {
    const { root } = this.stage;
    const heir = gone && root.querySelector(`[data-control="${CSS.escape(gone.dataset.control)}"]`);
    const input = heir?.querySelector("input, select, textarea, [aria-pressed=true]");
    (input ?? heir ?? root).focus({ preventScroll: true });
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
    this.aside.scrollTop = 0;
    this.title.textContent = pages.find(({ name }) => name === open).title;
  }

  showWidgets(controls) {
    const earlier = this.widgets;
    this.widgets = new Map();
    // What the user has to see: a panel that has just opened, or a new question or problem.
    let news = null;
    const widget = ({ value, children, ...control }) => {
      let key = JSON.stringify(control);
      while (this.widgets.has(key)) key += "+";
      const set = (value) => this.set(/** @type {any} */ (control), value);
      const [node, show, inside] = earlier.get(key) ?? WIDGETS[control.kind](control, set);
      this.widgets.set(key, [node, show, inside]);
      node.title = control.help;
      node.dataset.control = control.id;
      show?.(value);
      if (node.open && children.length && !inside.firstChild) news = node;
      if (node.role === "alert" && !earlier.has(key)) news = node;
      if (inside) fill(inside, children.map(widget));
      return node;
    };
    fill(this.switches, controls.filter(({ inHeading }) => inHeading).map(widget));
    fill(this.fields, controls.filter(({ inHeading }) => !inHeading).map(widget));
    if (earlier.size) news?.scrollIntoView({ block: "nearest" });
  }

  set({ id, kind, most }, value) {
    if (kind === "copy") this.stage.effects.expectCopy();
    if (value instanceof File) this.sendFile(value, id, most);
    else this.stage.send({ type: "set", id, value });
  }

  // Files go in the order given. One that is too large goes unread, for the engine to refuse.
  sendFile(file, id, most) {
    const { name, size } = file;
    this.reading = this.reading.then(async () => {
      const content = size > most ? "" : await base64(file).catch(() => "");
      this.stage.send({ type: "open", id, name, size, content });
    });
  }

  // A file dropped anywhere opens on the page that suits it.
  takeDrops(node) {
    const isOurs = ({ dataTransfer, target }) =>
      this.mostFileBytes && dataTransfer.types.includes("Files") && target.type !== "file";
    node.ondragover = (drag) => !isOurs(drag);
    node.ondrop = (drop) => {
      if (!isOurs(drop)) return;
      drop.preventDefault();
      for (const file of drop.dataTransfer.files) this.sendFile(file, "", this.mostFileBytes);
    };
  }
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });

// A list that closes once something in it is chosen.
function dropdown(label) {
  const list = box("menu");
  const node = element("details", {}, element("summary", {}, label), list);
  list.addEventListener("click", ({ target }) => {
    if (target.closest("a, button")) node.open = false;
  });
  return { node, list };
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
