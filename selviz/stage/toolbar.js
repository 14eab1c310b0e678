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
  // What the board last offered: its own tool's name, and whether points can be edited.
  tap = null;
  editable = false;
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
    const view = box(
      "group",
      keyed("+", "+", "Zoom in.", zoom(1.6), { "aria-label": "Zoom in" }),
      keyed("−", "-", "Zoom out.", zoom(1 / 1.6), { "aria-label": "Zoom out" }),
      keyed("Fit", "0", "Show the whole window.", zoom(0)),
    );
    const unfold = () => {
      more.ariaExpanded = this.node.classList.toggle("sv-unfolded");
    };
    const more = button("More", unfold, {
      "aria-expanded": false,
      title: "Spray, flip, pan, snap and zoom",
    });
    this.node.append(this.classes, this.tools, this.editing, more, view);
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
    this.editing.hidden = !editable;
    this.snap.ariaPressed = Boolean(grid);
    const offered = JSON.stringify([classes, editable, tap, this.board.theme.dark]);
    if (offered === this.offered) return;
    this.offered = offered;
    const tools = {
      ...(tap && { tap: [tap.label, "t", "Click or drag. No point is added."] }),
      ...(editable ? TOOLS : { pan: TOOLS.pan }),
    };
    this.classes.hidden = !editable;
    this.classes.replaceChildren(...classes.map((kind, i) => this.classButton(kind, i + 1)));
    this.tools.replaceChildren(
      ...Object.entries(tools).map(([tool, [label, key, hint]]) =>
        keyed(label, key, hint, () => this.choose({ tool }), { value: tool }),
      ),
    );
    // The tool stays, unless it is gone or the view has brought one of its own to start on.
    const first = editable && !tap?.chosen ? "draw" : Object.keys(tools)[0];
    const [isNew, wasForced] = [tap?.chosen && tap.label !== this.tap, editable && !this.editable];
    [this.tap, this.editable] = [tap?.label, editable];
    this.choose({ tool: isNew || wasForced || !tools[this.tool] ? first : this.tool });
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
