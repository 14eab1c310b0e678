// Turns a mouse, a pen or fingers on the board into events for Python.

const DRAG_PIXELS = { mouse: 4, pen: 6, touch: 9 };
const DOUBLE_CLICK_MS = 400;
const SPRAY = { pixels: 34, everyMs: 45 };

const slack = (pointer) => DRAG_PIXELS[pointer.pointerType] ?? DRAG_PIXELS.mouse;

// A tool takes the place where the pointer went down, and returns what to do on a click, as it
// drags and when it lifts. Nothing is sent before then, so a second finger can still cancel it.
export const TOOLS = {
  draw({ board, send, label }, start) {
    const point = board.pointNear(start);
    const add = () => send({ type: "add", at: start, label, zoom: board.zoom });
    if (!point) board.held = { at: start, label };
    let begun = false;
    return {
      click() {
        board.held = null;
        add();
      },
      drag(at) {
        if (!point && !begun) add();
        begun = true;
        board.held = { at, label: point?.label ?? label };
        send({
          type: "move",
          start: point?.at ?? null,
          at,
          reach: board.reach(),
          zoom: board.zoom,
        });
      },
    };
  },

  spray({ board, send, label }, start) {
    let centre = start;
    const puff = () => {
      const [angle, radius] = [2 * Math.PI * Math.random(), Math.sqrt(Math.random())];
      const offset = [Math.cos(angle) * radius, Math.sin(angle) * radius];
      const at = board
        .reach(SPRAY.pixels)
        .map((reach, axis) => centre[axis] + reach * offset[axis]);
      const { window } = board;
      if (at.some((value, axis) => value < window[axis] || value > window[axis + 2])) return;
      send({ type: "add", at, label, zoom: board.zoom });
      board.repaint();
    };
    const timer = setInterval(puff, SPRAY.everyMs);
    return {
      click: puff,
      drag(at) {
        centre = at;
      },
      lift: () => clearInterval(timer),
    };
  },

  erase({ board, send }, start) {
    let last = start;
    return {
      click: () => send({ type: "erase", path: [start], reach: board.reach() }),
      drag(at) {
        send({ type: "erase", path: [last, at], reach: board.reach() });
        last = at;
      },
    };
  },

  flip: ({ board, send }, start) => ({
    lift: (cancelled) => cancelled || send({ type: "flip", at: start, reach: board.reach() }),
  }),

  tap({ board, send }, start) {
    const place = (at) => send({ type: "tap", at, zoom: board.zoom });
    return { click: () => place(start), drag: place };
  },

  pan: ({ board }) => ({ drag: (_, from, to) => board.move(from, to) }),
};

// A drag that starts on a handle moves it; a click there is still the tool's.
function withHandles(gesture, { board, send }, start) {
  const index = board.handleNear(start);
  if (index < 0) return gesture;
  board.held = null;
  return { ...gesture, drag: (at) => send({ type: "handle", index, at, zoom: board.zoom }) };
}

// `onStroke` is told when the pointer goes down and when it lifts.
export function listen(board, toolbar, send, onStroke) {
  const { canvas } = board;
  const pointers = new Map();
  let stroke = null;
  let lastClick = null;

  // The second half of a double click: soon, on the same spot, and with nothing sent between.
  function repeats(down, choice) {
    if (lastClick?.choice !== choice || lastClick.number !== board.channel.edits) return false;
    const { clientX, clientY, timeStamp } = lastClick.down;
    const near = Math.hypot(down.clientX - clientX, down.clientY - clientY) <= slack(down);
    return near && down.timeStamp - timeStamp < DOUBLE_CLICK_MS;
  }

  function finish(cancelled) {
    if (!stroke) return;
    const { gesture, dragging, down, choice } = stroke;
    stroke = null;
    if (!dragging && !cancelled && !repeats(down, choice)) gesture.click?.();
    gesture.lift?.(cancelled);
    const until = send({ type: "end" });
    lastClick = dragging ? null : { down, choice, number: board.channel.edits };
    onStroke(false);
    board.held = dragging && board.held ? { ...board.held, until } : null;
    board.paint();
  }

  canvas.onpointerdown = (pointer) => {
    canvas.setPointerCapture(pointer.pointerId);
    pointers.set(pointer.pointerId, board.shares(pointer));
    if (pointers.size > 1) return finish(true);
    board.touched = pointer.pointerType === "touch";
    onStroke(true);
    const other = pointer.shiftKey || pointer.button === 2;
    const context = { board, send, label: other ? -toolbar.label : toolbar.label };
    const [tool, start] = [pointer.button === 1 ? "pan" : toolbar.tool, board.at(pointer)];
    const gesture = TOOLS[tool](context, start);
    const movesHandles = ["draw", "tap", "pan"].includes(tool);
    stroke = {
      down: pointer,
      choice: `${tool} ${context.label}`,
      gesture: movesHandles ? withHandles(gesture, context, start) : gesture,
    };
    board.paint();
  };

  canvas.onpointermove = (pointer) => {
    const [from, to] = [pointers.get(pointer.pointerId), board.shares(pointer)];
    if (!from) return hover(pointer);
    if (pointers.size === 2) {
      const [, still] = [...pointers].find(([id]) => id !== pointer.pointerId);
      const middle = (moving) => moving.map((share, axis) => (share + still[axis]) / 2);
      const apart = (moving) => Math.hypot(moving[0] - still[0], moving[1] - still[1]) || 1e-3;
      board.move(middle(from), middle(to), apart(to) / apart(from));
    } else if (stroke) {
      const { down } = stroke;
      const distance = Math.hypot(pointer.clientX - down.clientX, pointer.clientY - down.clientY);
      stroke.dragging ||= distance > slack(pointer);
      if (!stroke.dragging) return;
      stroke.gesture.drag?.(board.at(pointer), from, to);
      board.repaint();
    }
    pointers.set(pointer.pointerId, to);
  };

  canvas.onpointerup = canvas.onpointercancel = (pointer) => {
    pointers.delete(pointer.pointerId);
    finish(pointer.type === "pointercancel");
  };

  // The board asks Python only once the pointer rests, so passing over it costs nothing.
  let resting;
  let hovered;
  function hover(pointer) {
    const at = board.at(pointer);
    const movable = board.handleNear(at) >= 0 || (toolbar.tool === "draw" && board.pointNear(at));
    canvas.style.cursor = movable || toolbar.tool === "pan" ? "grab" : "";
    clearTimeout(resting);
    if (!board.parts.board.reportsHover) return;
    const report = () => {
      if (!stroke) hovered = send({ type: "hover", over: "board", at, reach: board.reach() });
    };
    if (toolbar.tool === "tap") report();
    else resting = setTimeout(report, 70);
  }

  canvas.addEventListener("pointerdown", () => clearTimeout(resting));
  canvas.onpointerleave = () => {
    clearTimeout(resting);
    if (hovered) send({ type: "hover" });
    hovered = false;
  };

  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (wheel) => {
    wheel.preventDefault();
    const at = board.shares(wheel);
    board.move(at, at, Math.exp(-wheel.deltaY * (wheel.deltaMode ? 0.05 : 0.002)));
  };
}
