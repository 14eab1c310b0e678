// Small copies of the board, each shaded by one rule.

import { element } from "./dom.js";
import { paintMark, unpack } from "./layers.js";

const SIDE = 200;

export class RulesPanel {
  node = element("div", { class: "sv-rules", role: "list" });
  // The board's points in small, painted once for all the rules.
  dots = new OffscreenCanvas(SIDE, SIDE);
  spec = null;
  // What was last painted.
  points = null;
  columns = null;

  constructor(stage) {
    this.stage = stage;
  }

  show(spec) {
    [this.spec, this.points, this.node.ariaLabel] = [spec, null, spec.title];
    if (this.node.children.length === spec.columns.region.length) return;
    const item = () =>
      element("div", { role: "listitem" }, element("canvas", { width: SIDE, height: SIDE }), "");
    this.node.replaceChildren(...spec.columns.region.map(item));
  }

  follow(frame) {
    const { points } = this.stage.channel.parts;
    const columns = frame?.tables?.[this.spec.title] ?? this.spec.columns;
    if (points === this.points && columns === this.columns) return;
    if (points !== this.points) this.paintDots(points);
    [this.points, this.columns] = [points, columns];
    columns.region.forEach((outline, i) => {
      const [canvas, caption] = this.node.children[i].childNodes;
      caption.data = columns.caption[i];
      this.paintRule(canvas.getContext("2d"), outline);
    });
  }

  paintDots(points) {
    const { board, theme } = this.stage;
    const [xy, labels] = [unpack(points.xy, Float64Array), unpack(points.labels, Int8Array)];
    const { window } = this.stage.channel.parts.board;
    const share = (value, axis) => (value - window[axis]) / (window[axis + 2] - window[axis]);
    const [pen, size] = [this.dots.getContext("2d"), 30 / labels.length ** 0.33 / theme.scale];
    const styles = { 1: board.style(1), [-1]: board.style(-1) };
    pen.clearRect(0, 0, SIDE, SIDE);
    labels.forEach((label, i) => {
      const [x, y] = [SIDE * share(xy[2 * i], 0), SIDE * (1 - share(xy[2 * i + 1], 1))];
      paintMark(pen, theme, x, y, size, ...styles[label]);
    });
  }

  paintRule(pen, outline) {
    pen.clearRect(0, 0, SIDE, SIDE);
    if (!outline) return;
    const [region, { board, theme }] = [new Path2D(outline), this.stage];
    pen.setTransform(SIDE, 0, 0, -SIDE, 0, SIDE);
    Object.assign(pen, { globalAlpha: 0.3, fillStyle: board.style(1)[1] });
    pen.fill(region);
    region.rect(0, 0, 1, 1);
    pen.fillStyle = board.style(-1)[1];
    pen.fill(region, "evenodd");
    const strokeStyle = theme.tint(theme.palette.muted);
    Object.assign(pen, { globalAlpha: 1, lineWidth: 0.015, strokeStyle });
    pen.stroke(region);
    pen.resetTransform();
    pen.drawImage(this.dots, 0, 0);
  }
}
