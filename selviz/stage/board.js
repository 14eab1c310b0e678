// The board: Python's layers and points, plus the edits it has not yet confirmed.

import { paintMark, unpack } from "./layers.js";
import { Surface } from "./surface.js";

export class Board extends Surface {
  // The point under the pointer: { at, label, until }, where `until` numbers its last event.
  held = null;
  // Where the keyboard points, while the board has its focus.
  cursor = null;
  cache = document.createElement("canvas");

  constructor(theme, channel, frame) {
    super(theme, { "data-testid": "board", "data-ack": 0, "data-points": 0 });
    this.channel = channel;
    this.frame = frame;
  }

  get parts() {
    return this.channel.parts;
  }

  // Points that Python has yet to confirm. A host marks those of another scene as `elsewhere`.
  get added() {
    const { queue, status } = this.channel;
    return queue.filter((one) => one.type === "add" && one.page === status.page && !one.elsewhere);
  }

  layers = () => {
    if (!this.parts.board) return [];
    const { pointDepth, grid } = this.parts.board;
    return [
      ...(grid ? [{ depth: pointDepth - 0.5, paint: (pen) => this.paintGrid(pen, grid) }] : []),
      ...(this.frame()?.layers ?? []),
      ...this.parts.layers.layers,
      { depth: pointDepth, paint: (pen) => this.paintPoints(pen) },
      { depth: Number.POSITIVE_INFINITY, paint: (pen) => this.paintUnconfirmed(pen) },
    ];
  };

  answer() {
    const { window, axes } = this.parts.board;
    const { dataset } = this.canvas;
    if (this.held?.until && !this.channel.waitsFor(this.held.until)) this.held = null;
    this.setWindow(window, axes);
    // During a drag the pointer asks for a paint in every frame, and one serves both.
    if (this.channel.status.dragging) this.repaint();
    else this.paint();
    this.canvas.ariaLabel = this.parts.layers.summary;
    dataset.points = this.parts.layers.count;
    dataset.ack = String(Number(dataset.ack) + 1);
  }

  paintGrid(pen, [stepX, stepY]) {
    const [xmin, ymin, xmax, ymax] = this.window;
    pen.fillStyle = this.theme.tint(this.theme.palette.muted);
    for (let x = Math.ceil(xmin / stepX) * stepX; x <= xmax; x += stepX) {
      for (let y = Math.ceil(ymin / stepY) * stepY; y <= ymax; y += stepY) {
        pen.fillRect(this.x(x) - 1, this.y(y) - 1, 2, 2);
      }
    }
  }

  /** @returns {[string, string]} */
  style(label) {
    const { symbol, color } = this.parts.board.classes.find((kind) => kind.label === label);
    return [symbol, this.theme.tint(color)];
  }

  // Thousands of points are painted once, and copied while the regions move.
  paintPoints(pen) {
    const { points } = this.parts;
    const { lifted } = this.channel.status;
    const inputs = [points, this.frame()?.sizes, lifted, this.look];
    if (inputs.some((input, i) => input !== this.cached?.[i])) {
      this.cached = inputs;
      const cachePen = this.prepare(this.cache);
      const [xy, labels] = [unpack(points.xy, Float64Array), unpack(points.labels, Int8Array)];
      const hollow = points.hollow && unpack(points.hollow, Int8Array);
      const quarters = inputs[1] && unpack(inputs[1], Uint8Array);
      const sized = quarters?.length === labels.length;
      const styles = { 1: this.style(1), [-1]: this.style(-1) };
      labels.forEach((label, i) => {
        if (i === lifted) return;
        const size = sized ? quarters[i] / 4 : points.size;
        const [x, y] = [this.x(xy[2 * i]), this.y(xy[2 * i + 1])];
        paintMark(cachePen, this.theme, x, y, size, ...styles[label], hollow?.[i]);
      });
    }
    pen.drawImage(this.cache, 0, 0, this.width, this.height);
  }

  paintUnconfirmed(pen) {
    const { added } = this;
    for (const { at, label } of this.held?.label ? [...added, this.held] : added) {
      const size = Math.max(this.parts.points.size, at === this.held?.at ? 13 : 0);
      paintMark(pen, this.theme, this.x(at[0]), this.y(at[1]), size, ...this.style(label));
    }
    if (!this.cursor) return;
    const [x, y] = [this.x(this.cursor[0]), this.y(this.cursor[1])];
    paintMark(pen, this.theme, x, y, 26, "square", this.theme.tint(this.theme.palette.focus), true);
  }

  // The index of the nearest of these (x, y) pairs, if it is within reach.
  nearest(xy, [x, y], pixels) {
    const [reachX, reachY] = this.reach(pixels);
    let [best, least] = [-1, 1];
    for (let i = 0; i < xy.length; i += 2) {
      const distance = ((xy[i] - x) / reachX) ** 2 + ((xy[i + 1] - y) / reachY) ** 2;
      if (distance <= least) [best, least] = [i / 2, distance];
    }
    return best;
  }

  pointNear(at, pixels) {
    const { added } = this;
    const places = added.flatMap((event) => event.at);
    const fresh = added[this.nearest(places, at, pixels)];
    if (fresh) return { at: fresh.at, label: fresh.label };
    const xy = unpack(this.parts.points.xy, Float64Array);
    const index = this.nearest(xy, at, pixels);
    const label = unpack(this.parts.points.labels, Int8Array)[index];
    return index < 0 ? null : { at: [xy[2 * index], xy[2 * index + 1]], label };
  }

  handleNear = (at) => this.nearest(this.parts.layers.handles.flat(), at);
}
