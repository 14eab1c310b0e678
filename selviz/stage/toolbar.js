// The drawing tools. Which class and tool are chosen is the browser's own state.

import { box, button, element } from "./dom.js";
import { swatch } from "./layers.js";

const TOOLS = {
  draw: ["Draw", "d", "Click to add a point, drag to move one. Shift adds the other class."],
  spray: ["Spray", "s", "Hold to scatter points."],
  erase: ["Erase", "e", "Click a point, or sweep over many."],
  flip: ["Flip", "f", "Click a point to change its label."],
  pan: ["Pan", "h", "Drag the view once zoomed in. The wheel or a pinch zooms."],
};
// These wait behind “More”, unless they are switched on. Their keys always work.
const EXTRA = new Set(["s", "f", "h", "g", "+", "-", "0"]);
const CENTRE = [0.5, 0.5];

function keyed(label, key, hint, onclick, attributes = {}) {
  const title = `${hint} (${key.toUpperCase()})`;
  return button(label, onclick, {
    title,
    "data-key": key,
    "aria-keyshortcuts": key,
    class: EXTRA.has(key) ? "sv-extra" : "",
    ...attributes,
  });
}

export class Toolbar {
  tool = "draw";
  label = 1;
  // What the board last offered: its own tool's name, and whether points can be drawn.
  tap = null;
  draws = false;
  node = element("div", { class: "sv-toolbar", role: "group", "aria-label": "Drawing tools" });

  constructor(board, send) {
    this.board = board;
    const act = (type) => () => send({ type });
    const zoom = (factor) => () => board.move(CENTRE, CENTRE, factor);
    this.classes = box("group");
    this.tools = box("group");
    this.snap = keyed("Snap", "g", "Put new and moved points on a grid.", act("snap"));
    this.undo = keyed("Undo", "z", "Take back your last change.", act("undo"));
    this.redo = keyed("Redo", "y", "Make it again.", act("redo"));
    this.clear = button("Clear", act("clear"), {
      title: "Remove every point. Undo restores them.",
    });
    this.history = box("group", this.undo, this.redo);
    this.editing = box("group", this.snap, this.clear);
    this.view = box(
      "group",
      keyed("+", "+", "Zoom in.", zoom(1.6), { "aria-label": "Zoom in" }),
      keyed("−", "-", "Zoom out.", zoom(1 / 1.6), { "aria-label": "Zoom out" }),
      keyed("Fit", "0", "Show the whole window.", zoom(0)),
    );
    const unfold = () => {
      this.more.ariaExpanded = this.node.classList.toggle("sv-unfolded");
    };
    this.more = button("More", unfold, {
      "aria-expanded": false,
      title: "Spray, flip, pan, snap and zoom",
    });
    this.node.append(this.classes, this.tools, this.editing, this.more, this.view);
  }

  choose(choice) {
    Object.assign(this, choice);
    for (const node of [...this.classes.children, ...this.tools.children]) {
      node.ariaPressed = [this.tool, String(this.label)].includes(node.value);
    }
  }

  showHistory({ canUndo, canRedo }) {
    this.undo.disabled = !canUndo;
    this.redo.disabled = !canRedo;
  }

  show({ classes, editable, tap, grid }) {
    // A lesson's step may list the only tools that it uses.
    const only = this.board.parts.tools;
    const listed = (tool) => !only || only.includes(tool === "pan" ? "zoom" : tool);
    this.node.hidden = only?.length === 0;
    this.editing.hidden = !editable || !(listed("snap") || listed("clear"));
    this.snap.ariaPressed = Boolean(grid);
    const offered = JSON.stringify([classes, editable, tap, only, this.board.theme.dark]);
    if (offered === this.offered) return;
    this.offered = offered;
    const tools = Object.entries({
      ...(tap && { tap: [tap.label, "t", "Click or drag. No point is added."] }),
      ...(editable ? TOOLS : { pan: TOOLS.pan }),
    }).filter(([tool]) => listed(tool));
    const names = tools.map(([tool]) => tool);
    this.node.classList.toggle("sv-unfolded", Boolean(only) || this.more.ariaExpanded === "true");
    this.more.hidden = Boolean(only);
    this.snap.hidden = !listed("snap");
    this.clear.hidden = !listed("clear");
    this.view.hidden = !listed("zoom");
    this.classes.hidden = !names.includes("draw");
    this.classes.replaceChildren(...classes.map((kind, i) => this.classButton(kind, i + 1)));
    this.tools.replaceChildren(
      ...tools.map(([tool, [label, key, hint]]) =>
        keyed(label, key, hint, () => this.choose({ tool }), { value: tool }),
      ),
    );
    // The tool stays, unless it is gone or the view has brought one of its own to start on.
    const draws = names.includes("draw");
    const first = draws && !tap?.chosen ? "draw" : (names[0] ?? "pan");
    const [isNew, wasForced] = [tap?.chosen && tap.label !== this.tap, draws && !this.draws];
    [this.tap, this.draws] = [tap?.label, draws];
    this.choose({ tool: isNew || wasForced || !names.includes(this.tool) ? first : this.tool });
  }

  classButton(kind, number) {
    const { label, name } = kind;
    const pick = () => this.choose({ label, tool: this.tool === "spray" ? "spray" : "draw" });
    const node = keyed(element("span", {}, name), String(number), `Draw ${name} points.`, pick, {
      value: label,
      "aria-label": `${label > 0 ? "Positive" : "Negative"} class: ${name}`,
    });
    node.prepend(swatch(this.board.theme, { kind: "marks", ...kind }));
    return node;
  }
}
