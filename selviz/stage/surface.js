// A canvas with axes and a legend. Pan and zoom live here and change no number.

import { box, clamp, element, oncePerFrame, setText } from "./dom.js";
import { paintLayers, swatch } from "./layers.js";

const MAX_ZOOM = 1000;
const REACH_PIXELS = { fine: 13, touch: 24 };

function ticks(low, high, count) {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.75);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(14)));
}

export class Surface {
  window = [0, 0, 1, 1];
  width = 0;
  height = 0;
  zoom = 1;
  // The lower left of the view, as a share of the window.
  corner = [0, 0];
  // Whether the last pointer was a finger, which needs a wider reach.
  touched = false;
  layers = () => [];
  repaint = oncePerFrame(() => this.paint());

  constructor(theme, attributes = {}) {
    this.theme = theme;
    this.canvas = element("canvas", { role: "img", ...attributes });
    this.pen = this.canvas.getContext("2d");
    this.ticks = [box("x-ticks"), box("y-ticks")];
    this.names = [box("x-name"), box("y-name")];
    this.legend = box("legend");
    const plot = box("plot", this.canvas);
    this.node = box("surface", plot, ...this.ticks, ...this.names, this.legend);
    new ResizeObserver(([{ contentRect }]) => {
      [this.width, this.height] = [contentRect.width, contentRect.height];
      this.paint();
    }).observe(plot);
  }

  setWindow(window, names) {
    if (String(window) !== String(this.window)) [this.zoom, this.corner] = [1, [0, 0]];
    this.window = window;
    for (const axis of [0, 1]) setText(this.names[axis], names[axis]);
  }

  span = (axis) => this.window[axis + 2] - this.window[axis];
  share = (value, axis) =>
    ((value - this.window[axis]) / this.span(axis) - this.corner[axis]) * this.zoom;
  value = (share, axis) =>
    this.window[axis] + (this.corner[axis] + share / this.zoom) * this.span(axis);
  x = (value) => this.share(value, 0) * this.width;
  y = (value) => (1 - this.share(value, 1)) * this.height;

  // Where a pointer is, as a share of the view with y upward.
  shares({ clientX, clientY }) {
    const { left, bottom, width, height } = this.canvas.getBoundingClientRect();
    return [clamp((clientX - left) / width, 0, 1), clamp((bottom - clientY) / height, 0, 1)];
  }

  at = (pointer) => this.shares(pointer).map(this.value);

  // Measured now, as the pointer can arrive before the first frame has set the size.
  reach(pixels = REACH_PIXELS[this.touched ? "touch" : "fine"] * Math.max(1, this.theme.scale)) {
    const { width, height } = this.canvas.getBoundingClientRect();
    return [width, height].map((size, axis) => (pixels / size / this.zoom) * this.span(axis));
  }

  // Zooms by a factor, carrying the place at share `from` of the view to share `to`.
  move(from, to, factor = 1) {
    const zoom = clamp(this.zoom * factor, 1, MAX_ZOOM);
    this.corner = this.corner.map((start, axis) =>
      clamp(start + from[axis] / this.zoom - to[axis] / zoom, 0, 1 - 1 / zoom),
    );
    this.zoom = zoom;
    this.repaint();
  }

  // The part of the window that is in view, as a range for each axis.
  get ranges() {
    return [0, 1].map((axis) => [this.value(0, axis), this.value(1, axis)]);
  }

  // Differs whenever the same layers would land on other pixels, or in other colours.
  get look() {
    const { window, zoom, corner, width, height, theme } = this;
    return String([window, zoom, corner, width, height, theme.dark, theme.scale, devicePixelRatio]);
  }

  // Sizes a canvas to this view and wipes it.
  prepare(canvas) {
    const size = [this.width, this.height].map((side) => Math.round(side * devicePixelRatio));
    if (String(size) !== String([canvas.width, canvas.height]))
      [canvas.width, canvas.height] = size;
    const pen = canvas.getContext("2d");
    pen.setTransform(size[0] / this.width, 0, 0, size[1] / this.height, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    return pen;
  }

  paint() {
    if (!(this.width >= 1 && this.height >= 1)) return;
    const layers = this.layers();
    paintLayers(this.prepare(this.canvas), this, layers);
    if (this.look !== this.ticked) for (const axis of [0, 1]) this.paintTicks(axis);
    this.ticked = this.look;
    this.paintLegend(layers);
  }

  paintTicks(axis) {
    const [low, high] = this.ranges[axis];
    const room = axis ? this.height / 55 : this.width / 75;
    let values = ticks(low, high, Math.max(2, room));
    const longest = Math.max(...values.map((value) => String(value).length));
    if (longest > 7) values = ticks(low, high, 3);
    const labels = values.map((value) => {
      const label = element("span", {}, String(value).replace("-", "−"));
      label.style[axis ? "bottom" : "left"] = `${100 * this.share(value, axis)}%`;
      return label;
    });
    this.ticks[axis].classList.toggle("sv-long", longest > 5);
    this.ticks[axis].replaceChildren(...labels);
  }

  paintLegend(layers) {
    const named = new Map(layers.filter(({ name }) => name).map((layer) => [layer.name, layer]));
    const key = String([...named.keys(), this.theme.dark]);
    if (key === this.listed) return;
    this.listed = key;
    const entries = [...named].map(([name, layer]) =>
      element("span", {}, swatch(this.theme, layer), name),
    );
    this.legend.replaceChildren(...entries);
  }
}
