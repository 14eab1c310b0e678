// The board by keyboard: a cursor that acts as the pointer does.

import { clamp } from "./dom.js";
import { TOOLS } from "./gestures.js";
import { unpack } from "./layers.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const STEPS_ACROSS = 50;
export const CURSOR_HELP =
  "Arrows move the square, and Enter uses the tool there. Comma and full stop jump from point to point; Shift with an arrow moves that point. Escape leaves the board.";

// `onFocus` is told when the cursor comes and goes.
export function listenForCursor(board, toolbar, send, onFocus) {
  const { canvas } = board;
  let visited = -1;
  // What Shift carries: a handle's index, or a point. Python's points may be a few keys behind.
  let carried = null;
  let stroking = false;
  Object.assign(canvas, { tabIndex: 0, role: "application" });

  function stepped(from, direction) {
    const grid = board.parts.board.grid;
    return board.ranges.map(([low, high], axis) => {
      const step = grid?.[axis] ?? (high - low) / STEPS_ACROSS;
      const value = from[axis] + direction[axis] * step;
      return clamp(grid ? Math.round(value / step) * step : value, low, high);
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

  function click() {
    const gesture = TOOLS[toolbar.tool]({ board, send, label: toolbar.label }, board.cursor);
    gesture.click?.();
    gesture.lift?.(false);
    board.held = null;
    send({ type: "end" });
  }

  // It steps over another point, as the two could not be told apart on one spot.
  function clear(at, direction) {
    const [other, next] = [board.pointNear(at, 1), stepped(at, direction)];
    const taken = other && String(other.at) !== String(carried.at);
    if (!taken) return at;
    return String(next) === String(at) ? board.cursor : clear(next, direction);
  }

  // One stroke, and so one step of Undo, lasts until Shift is let go.
  function carry(direction) {
    const { cursor, zoom } = board;
    if (!stroking && !carried) {
      const index = board.handleNear(cursor);
      carried = index >= 0 ? { index } : board.parts.board.editable && board.pointNear(cursor);
    }
    stroking = true;
    let at = stepped(cursor, direction);
    if (carried?.label) {
      at = clear(at, direction);
      board.held = { at, label: carried.label };
      send({ type: "move", start: carried.at, at, reach: board.reach(), zoom });
    } else if (carried) send({ type: "handle", index: carried.index, at, zoom });
    return at;
  }

  function putDown() {
    if (stroking && carried) {
      const until = send({ type: "end" });
      carried.at = board.cursor;
      board.held &&= { ...board.held, until };
    }
    stroking = false;
  }

  canvas.onkeyup = ({ key }) => key === "Shift" && putDown();

  canvas.onkeydown = (event) => {
    const { key, shiftKey } = event;
    if (!board.cursor || key === "Shift") return;
    if (!(shiftKey && key in ARROWS)) {
      putDown();
      carried = null;
    }
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      board.cursor = shiftKey ? carry(ARROWS[key]) : stepped(board.cursor, ARROWS[key]);
    } else if (key === "," || key === ".") board.cursor = jump(key === "." ? 1 : -1);
    else if (key === "Enter") click();
    else if (key === "Escape") return canvas.closest(".sv-stage").focus({ preventScroll: true });
    else return;
    event.preventDefault();
    event.stopPropagation();
    board.paint();
  };

  canvas.onfocus = canvas.onblur = ({ type }) => {
    putDown();
    carried = null;
    board.cursor = type === "focus" ? [board.value(0.5, 0), board.value(0.5, 1)] : null;
    board.paint();
    onFocus();
  };
}
