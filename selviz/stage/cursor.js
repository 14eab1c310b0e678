// The board by keyboard: a cursor that acts as the pointer does.

import { clamp } from "./dom.js";
import { TOOLS, withHandles } from "./gestures.js";
import { unpack } from "./layers.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const STEPS_ACROSS = 50;
export const CURSOR_HELP =
  "Arrows move the square, and Enter uses the tool there. Comma and full stop jump from point to point; Shift with an arrow moves that point. Escape leaves the board.";

// `onFocus` is told when the cursor comes and goes.
export function listenForCursor(board, toolbar, send, onFocus) {
  const { canvas } = board;
  let visited = -1;
  Object.assign(canvas, { tabIndex: 0, role: "application" });

  function stepped([across, up]) {
    const grid = board.parts.board.grid;
    return board.ranges.map(([low, high], axis) => {
      const step = grid?.[axis] ?? (high - low) / STEPS_ACROSS;
      return clamp(board.cursor[axis] + [across, up][axis] * step, low, high);
    });
  }

  // Handles, then points.
  function jump(by) {
    const xy = [
      ...board.parts.layers.handles.flat(),
      ...unpack(board.parts.points.xy, Float64Array),
    ];
    const count = xy.length / 2;
    visited = count ? (Math.max(visited, -by) + by + count) % count : -1;
    return count ? xy.slice(2 * visited, 2 * visited + 2) : board.cursor;
  }

  function stroke(act) {
    act({ board, send, label: toolbar.label });
    board.held = null;
    send({ type: "end" });
  }

  function click(context) {
    const gesture = TOOLS[toolbar.tool](context, board.cursor);
    gesture.click?.();
    gesture.lift?.(false);
  }

  function drag(context, to) {
    const movable = board.parts.board.editable && board.pointNear(board.cursor);
    const gesture = movable ? TOOLS.draw(context, board.cursor) : {};
    withHandles(gesture, context, board.cursor).drag?.(to);
  }

  canvas.onkeydown = (event) => {
    const { key, shiftKey } = event;
    if (!board.cursor || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      const to = stepped(ARROWS[key]);
      if (shiftKey) stroke((context) => drag(context, to));
      board.cursor = to;
    } else if (key === "," || key === ".") board.cursor = jump(key === "." ? 1 : -1);
    else if (key === "Enter") stroke(click);
    else if (key === "Escape") return canvas.closest(".sv-stage").focus({ preventScroll: true });
    else return;
    event.preventDefault();
    event.stopPropagation();
    board.paint();
  };

  canvas.onfocus = canvas.onblur = ({ type }) => {
    board.cursor = type === "focus" ? [board.value(0.5, 0), board.value(0.5, 1)] : null;
    board.paint();
    onFocus();
  };
}
