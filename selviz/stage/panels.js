// What stands beside the board: plotly charts, a second canvas, or a table.

import { ChartPanel } from "./chart.js";
import { box, element, setText } from "./dom.js";
import { Card } from "./gallery.js";
import { RulesPanel } from "./rules.js";
import { Surface } from "./surface.js";

// Numbers stand at the right, words at the left, and long text wraps.
function columnClass(cells) {
  if (cells.some(({ length }) => length > 24)) return "sv-prose";
  const words = cells.filter((cell) => /^[^\d]*\p{L}/u.test(cell));
  return 2 * words.length > cells.length ? "sv-text" : "";
}

class PlanePanel extends Surface {
  constructor({ theme, send }) {
    super(theme, { "data-testid": "plane" });
    const { canvas } = this;
    canvas.onpointerdown = canvas.onpointermove = (pointer) =>
      send({ type: "hover", over: "plane", at: this.at(pointer), reach: this.reach(9) });
    // A finger cannot hover, so what it chose stays.
    canvas.onpointerleave = ({ pointerType }) => pointerType === "touch" || send({ type: "hover" });
  }

  show({ window, axis_names: axes, layers, title }) {
    this.setWindow(window, axes);
    this.canvas.ariaLabel = title;
    this.layers = () => layers;
    this.paint();
  }
}

class TablePanel {
  node = element("div", { class: "sv-table", tabindex: 0, role: "region" });

  show(spec) {
    this.spec = spec;
    this.node.classList.toggle("sv-wide", spec.wide);
    this.fill(spec.columns);
  }

  follow(frame) {
    const columns = frame?.tables?.[this.spec.title] ?? this.spec.columns;
    if (columns !== this.columns) this.fill(columns);
  }

  fill(columns) {
    this.columns = columns;
    const names = Object.keys(columns);
    const attributes = names.map((name) => ({
      "data-column": name,
      class: columnClass(columns[name]),
    }));
    const row = (tag, cell) =>
      element("tr", {}, ...names.map((name, i) => element(tag, attributes[i], cell(name))));
    const rows = columns[names[0]].map((_, i) => row("td", (name) => columns[name][i]));
    const head = element("thead", {}, row("th", String));
    this.node.ariaLabel = this.spec.title;
    this.node.replaceChildren(element("table", {}, head, element("tbody", {}, ...rows)));
  }
}

class PicturesPanel extends TablePanel {
  node = element("div", { class: "sv-pictures", role: "list" });

  fill(columns) {
    this.columns = columns;
    const items = columns.picture.map((pixels, i) => {
      const side = Math.sqrt(pixels.length);
      const canvas = element("canvas", { width: side, height: side, "aria-hidden": true });
      const image = new ImageData(side, side);
      for (let at = 0; at < pixels.length; at++) {
        image.data[4 * at + 3] = 16 * Number.parseInt(pixels[at], 17);
      }
      canvas.getContext("2d").putImageData(image, 0, 0);
      const attributes = { role: "listitem", "data-mark": columns.mark[i] };
      return element("div", attributes, canvas, columns.caption[i]);
    });
    this.node.ariaLabel = this.spec.title;
    this.node.replaceChildren(...items);
  }
}

const KINDS = {
  chart: ChartPanel,
  plane: PlanePanel,
  table: TablePanel,
  pictures: PicturesPanel,
  rules: RulesPanel,
  card: Card,
};

export class Panels {
  node = box("panels");
  shown = [];

  constructor(stage) {
    this.stage = stage;
  }

  show(specs, restyled) {
    const differs = this.shown.findIndex(({ spec }, i) => spec.kind !== specs[i]?.kind);
    for (const { content, figure } of differs < 0 ? [] : this.shown.splice(differs)) {
      content.remove?.();
      figure.remove();
    }
    specs.forEach((spec, i) => {
      this.shown[i] ??= this.create(spec.kind);
      const panel = this.shown[i];
      if (panel.spec === spec && !restyled) return;
      panel.spec = spec;
      setText(panel.title, spec.title);
      panel.content.show(spec);
    });
  }

  create(kind) {
    const [content, title] = [new KINDS[kind](this.stage), element("figcaption")];
    const figure = element("figure", {}, title, content.node);
    this.node.append(figure);
    return { content, title, figure };
  }

  follow(frame) {
    for (const { content } of this.shown) content.follow?.(frame);
  }
}
