// A plotly chart. Its legend is the stage's own and stands outside the plot, so it covers nothing.

import { box, clamp, element, oncePerFrame } from "./dom.js";
import { swatch } from "./layers.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false };
const NO_TIME = { duration: 0, redraw: false };
const AT_ONCE = { transition: NO_TIME, frame: NO_TIME, mode: "immediate" };
// A narrower chart has no room for names at its right.
const ROOMY_PIXELS = 400;
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&#37;": "%", "&#36;": "$" };

const hasMarks = (trace) => trace?.x?.some((x, i) => x !== null && trace.y[i] !== null) ?? false;
// All of a figure but its points.
const styleOf = ({ data, layout }) =>
  JSON.stringify([layout, data.map((trace) => ({ ...trace, x: hasMarks(trace), y: 0 }))]);

function legendEntry(theme, { name, mode = "", line, marker, fillcolor, fillpattern }) {
  const [symbol, hollow] = (marker?.symbol ?? "circle").split("-open");
  const layer = mode.includes("lines")
    ? { stroke: line.color, width: Math.min(3, line.width), dash: line.dash }
    : fillcolor
      ? { fill: fillpattern?.fgcolor ?? fillcolor, hatched: Boolean(fillpattern) }
      : { kind: "marks", color: (marker ?? line).color, symbol, hollow: hollow === "" };
  const words = name.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity]);
  return element("span", {}, swatch(theme, layer), words);
}

// The height at which each curve leaves the plot at its right, for those that do.
function curveEnds(traces, { xaxis, yaxis }) {
  const limits = ({ range, type }) => range?.map((end) => (type === "log" ? 10 ** end : end));
  const curves = traces.filter(({ mode, x }) => mode?.includes("lines") && x.length > 1);
  const edge = limits(xaxis)?.[1] ?? Math.max(...curves.flatMap(({ x }) => x));
  const top = limits(yaxis)?.[1] ?? Number.POSITIVE_INFINITY;
  const ends = curves.map((trace) => {
    const across = trace.x.map((x, i) => (trace.y[i] === null ? null : Math.min(x, edge)));
    const x = Math.max(...across);
    return { trace, x, y: trace.y[x < edge ? across.lastIndexOf(x) : across.indexOf(x)] };
  });
  const atRight = ends.filter(({ x, y }) => x >= 0.8 * edge && y <= top);
  // Beside a point where several curves meet, a name would seem to be that of another curve.
  const heights = atRight.map(({ y }) => y?.toPrecision(4));
  const crowded = heights.some((y) => heights.filter((other) => other === y).length > 2);
  if (crowded || atRight.length < 2) return new Map();
  return new Map(atRight.map(({ trace, y }) => [trace, y]));
}

// Puts each label as near its height as it can be without touching another.
function spread(labels, heights, room) {
  const items = labels.map((node, i) => ({ node, size: node.offsetHeight, top: heights[i] }));
  items.sort((a, b) => a.top - b.top);
  let [free, needed] = [0, 0];
  for (const item of items) {
    item.top = Math.max(item.top - item.size / 2, free);
    [free, needed] = [item.top + item.size, needed + item.size];
  }
  free = Math.max(room, needed);
  for (const { node, size, top } of items.reverse()) {
    free = Math.min(top, free - size);
    node.style.translate = `0 ${Math.round(free)}px`;
  }
}

export class ChartPanel {
  plot = box("chart");
  legend = box("legend");
  ends = box("legend sv-ends");
  node = box("charted", this.legend, this.plot, this.ends);
  // The points that the slider's frame gives, by uid.
  moved = {};
  redraw = oncePerFrame(() => this.stage.plotly().then((Plotly) => this.draw(Plotly)));

  constructor(stage) {
    this.stage = stage;
    new ResizeObserver(this.redraw).observe(this.plot);
  }

  show({ figure, turned }) {
    const { theme } = this.stage;
    this.figure = JSON.parse(theme.tint(JSON.stringify(figure)));
    this.turned = turned;
    const { layout } = this.figure;
    layout.font.size *= Math.max(1, theme.scale) ** 0.6;
    for (const { title } of [layout.xaxis, layout.yaxis]) title.font = { size: layout.font.size };
    this.redraw();
  }

  follow(frame) {
    const moved = frame?.traces ?? {};
    const differs = this.figure.data.some(({ uid }) => moved[uid] !== this.moved[uid]);
    this.moved = moved;
    if (differs) this.redraw();
  }

  draw(Plotly) {
    const data = this.figure.data.map((trace) => {
      const { x, y } = this.moved[trace.uid] ?? {};
      return x ? { ...trace, ...(this.turned ? { x: y, y: x } : { x, y }) } : trace;
    });
    const ends = this.paintLegend(data);
    const { plot, drawn } = this;
    const size = { width: plot.clientWidth, height: plot.clientHeight };
    if (size.width < 10 || size.height < 10) return;
    const layout = structuredClone({ ...this.figure.layout, ...size, showlegend: false });
    layout.font.family = getComputedStyle(plot).fontFamily;
    this.drawn = { data, style: styleOf({ data, layout }) };
    const copies = data.map((trace) => ({ ...trace }));
    if (this.drawn.style !== drawn?.style || !(layout.xaxis.range && layout.yaxis.range)) {
      Plotly.react(plot, copies, layout, CONFIG);
    } else {
      // Moving only the points is several times as fast. An empty trace would blank the chart.
      const traces = [...data.keys()].filter(
        (i) => hasMarks(data[i]) && data[i].x !== drawn.data[i].x,
      );
      const points = traces.map((i) => ({ x: data[i].x, y: data[i].y }));
      // An animation that the next one overtakes rejects, which is no error.
      if (traces.length) Plotly.animate(plot, { data: points, traces }, AT_ONCE).catch(() => {});
    }
    const { yaxis } = plot._fullLayout;
    const heights = ends.map((y) => yaxis._offset + clamp(yaxis.d2p(y) || 0, 0, yaxis._length));
    spread([...this.ends.children], heights, size.height);
  }

  // Gives the height of each curve that is named at its end. Other names go above the plot.
  paintLegend(data) {
    const { theme } = this.stage;
    const { layout } = this.figure;
    const named = data.filter((trace) => layout.showlegend && trace.showlegend);
    const roomy = this.node.clientWidth >= ROOMY_PIXELS * Math.max(1, theme.scale);
    // The name of a curve that the slider moves must not jump about.
    const still = named.filter(({ uid }) => roomy && !uid);
    const ends = curveEnds(still, layout);
    const listed = JSON.stringify(named.map((one) => ({ ...one, x: ends.has(one), y: 0 })));
    if (listed !== this.listed) {
      const entries = (traces) => traces.map((trace) => legendEntry(theme, trace));
      this.legend.replaceChildren(...entries(named.filter((trace) => !ends.has(trace))));
      this.ends.replaceChildren(...entries([...ends.keys()]));
    }
    this.listed = listed;
    return [...ends.values()];
  }

  remove() {
    this.stage.plotly().then((Plotly) => Plotly.purge(this.plot));
  }
}
