// Paints layers on a canvas. `view.x` and `view.y` turn data coordinates into pixels.

import { channels } from "./theme.js";

const DASHES = {
  dash: [7, 5],
  dot: [2, 4],
  dashdot: [7, 4, 1, 4],
  longdash: [13, 5],
  longdashdot: [11, 4, 1, 4],
};
const arrays = new WeakMap();

// Arrays arrive as base64, and are decoded when first painted.
export function unpack(packed, Type) {
  if (!arrays.has(packed)) {
    const text = atob(packed.bytes);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    arrays.set(packed, new Type(bytes.buffer));
  }
  return arrays.get(packed);
}

// Corners at radius 1, scaled so that each shape has about a disc's area.
const OUTLINES = {
  "triangle-up": { xs: [0, 1.3, -1.3], ys: [-1.5, 0.75, 0.75] },
  square: { xs: [-0.9, 0.9, 0.9, -0.9], ys: [-0.9, -0.9, 0.9, 0.9] },
  diamond: { xs: [0, 1.25, 0, -1.25], ys: [-1.25, 0, 1.25, 0] },
  x: { xs: [-0.9, 0.9, 0, 0.9, -0.9, 0], ys: [-0.9, 0.9, 0, -0.9, 0.9, 0] },
};

export function paintMark(pen, theme, x, y, size, symbol, color, hollow = false) {
  const radius = (size * theme.scale) / 2;
  const { xs, ys } = OUTLINES[symbol] ?? {};
  pen.beginPath();
  if (xs) for (const i of xs.keys()) pen.lineTo(x + xs[i] * radius, y + ys[i] * radius);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.closePath();
  if (hollow || symbol === "x") {
    pen.strokeStyle = color;
    pen.lineWidth = Math.min(2, size / 5) * theme.scale;
    pen.stroke();
    return;
  }
  // A rim sets the point off from any shading. In a crowd it would only hide the others.
  if (size >= 5) {
    pen.strokeStyle = theme.tint(theme.palette.paper);
    pen.lineWidth = 2;
    pen.stroke();
  }
  pen.fillStyle = color;
  pen.fill();
}

function paintMarks(pen, view, { points, size, symbol, color, hollow }) {
  const xy = unpack(points, Float64Array);
  const shade = view.theme.tint(color);
  for (let i = 0; i < xy.length; i += 2) {
    paintMark(pen, view.theme, view.x(xy[i]), view.y(xy[i + 1]), size, symbol, shade, hollow);
  }
}

// Sorts GeoJSON into a path that can be filled and one that can only be stroked.
function tracePaths({ type, coordinates, geometries }, view, areas, lines) {
  for (const part of geometries ?? []) tracePaths(part, view, areas, lines);
  if (geometries) return;
  for (const part of type.startsWith("Multi") ? coordinates : [coordinates]) {
    const solid = type.endsWith("Polygon");
    const path = solid ? areas : lines;
    for (const run of solid ? part : [type.endsWith("Point") ? [part, part] : part]) {
      for (const [i, [x, y]] of run.entries()) path[i ? "lineTo" : "moveTo"](view.x(x), view.y(y));
      if (solid) path.closePath();
    }
  }
}

function paintShape(pen, view, shape) {
  const { geometry, fill, stroke, width, dash, hatched } = shape;
  const { theme } = view;
  const [areas, lines] = [new Path2D(), new Path2D()];
  tracePaths(geometry, view, areas, lines);
  if (fill) {
    pen.fillStyle = hatched ? hatching(pen, theme.tint(fill)) : theme.tint(fill);
    pen.fill(areas, "evenodd");
  }
  if (!stroke) return;
  lines.addPath(areas);
  pen.strokeStyle = theme.tint(stroke);
  pen.lineWidth = width * theme.scale;
  pen.lineCap = pen.lineJoin = "round";
  pen.setLineDash((DASHES[dash] ?? []).map((length) => length * theme.scale));
  pen.stroke(lines);
  pen.setLineDash([]);
}

const hatchings = {};

function hatching(pen, color) {
  if (hatchings[color]) return hatchings[color];
  const tilePen = new OffscreenCanvas(9, 9).getContext("2d");
  tilePen.strokeStyle = color;
  tilePen.stroke(new Path2D("M-1 10L10 -1M-1 1L1 -1M8 10L10 8"));
  hatchings[color] = pen.createPattern(tilePen.canvas, "repeat");
  return hatchings[color];
}

// One canvas serves every raster, as making one costs more than filling it.
const tile = new OffscreenCanvas(1, 1);

// Each cell is an opacity out of 127, signed by class.
function paintRaster(pen, view, { cells, columns, rows }) {
  const { theme } = view;
  const values = unpack(cells, Int8Array);
  const [negative, positive] = theme.palette.shades.map((color) => {
    const [red, green, blue] = channels(theme.tint(color));
    return red | (green << 8) | (blue << 16);
  });
  const image = new ImageData(columns, rows);
  const pixels = new Uint32Array(image.data.buffer);
  for (let i = 0; i < values.length; i++) {
    pixels[i] = (values[i] > 0 ? positive : negative) | (Math.abs(values[i]) << 25);
  }
  if (tile.width !== columns || tile.height !== rows) [tile.width, tile.height] = [columns, rows];
  tile.getContext("2d").putImageData(image, 0, 0);
  const [xmin, ymin, xmax, ymax] = view.window;
  const [left, top] = [view.x(xmin), view.y(ymax)];
  pen.drawImage(tile, left, top, view.x(xmax) - left, view.y(ymin) - top);
}

function paintText(pen, view, { at, text, color }) {
  const { theme } = view;
  pen.font = `600 ${14 * theme.scale}px "Source Sans", sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const half = pen.measureText(text).width / 2 + 5;
  const [x, y] = [view.x(at[0]), view.y(at[1])];
  // A label near the edge moves in; one that is out of view stays out.
  const inside = x >= 0 && x <= view.width ? Math.min(view.width - half, Math.max(half, x)) : x;
  // A plate keeps the lines under it from striking through the words.
  pen.fillStyle = theme.tint(theme.palette.paper).replace(",1)", ",0.88)");
  pen.beginPath();
  pen.roundRect(inside - half, y - 10 * theme.scale, 2 * half, 19 * theme.scale, 5);
  pen.fill();
  pen.fillStyle = theme.tint(color);
  pen.fillText(text, inside, y);
}

const PAINTERS = { raster: paintRaster, shape: paintShape, marks: paintMarks, text: paintText };

export function paintLayers(pen, view, layers) {
  for (const layer of layers.toSorted((a, b) => a.depth - b.depth)) {
    (layer.paint ?? PAINTERS[layer.kind])(pen, view, layer);
  }
}

// A small sample of a layer, for the legend.
export function swatch(theme, layer) {
  const canvas = Object.assign(document.createElement("canvas"), { width: 44, height: 28 });
  const pen = canvas.getContext("2d");
  pen.scale(2, 2);
  const view = { theme: { ...theme, scale: 1 }, x: (x) => x, y: (y) => y };
  const block = (left, right) => ({
    type: "Polygon",
    coordinates: [[1, 1, 13, 13].map((y, i) => [[left, right, right, left][i], y])],
  });
  if (layer.kind === "marks") {
    paintMark(pen, view.theme, 11, 7.5, 10, layer.symbol, theme.tint(layer.color), layer.hollow);
  } else if (layer.kind === "raster") {
    pen.globalAlpha = 0.45;
    theme.palette.shades.forEach((fill, i) => {
      paintShape(pen, view, { geometry: block(1 + 10 * i, 11 + 10 * i), fill });
    });
  } else {
    const line = { type: "LineString", coordinates: [1, 21].map((x) => [x, 7]) };
    // Faint hatching alone would not show at this size.
    const stroke = layer.stroke ?? (layer.hatched && layer.fill);
    paintShape(pen, view, { ...layer, stroke, geometry: layer.fill ? block(1, 21) : line });
  }
  return canvas;
}
