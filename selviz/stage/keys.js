// A key presses the button that names it in data-key, unless that is hidden.

// Keys are heard anywhere inside `scope`.
export function listenForKeys(root, scope) {
  // A presenter's clicker sends Page Up and Down, which a focused slider or field must not take.
  const turnsPage = ({ key }) => key === "PageUp" || key === "PageDown";
  scope.addEventListener("keydown", (event) => turnsPage(event) && press(event), true);
  scope.addEventListener("keydown", (event) => turnsPage(event) || press(event));

  function press(event) {
    const { target } = event;
    const typing = target.closest(
      turnsPage(event)
        ? "textarea, [role=combobox][aria-expanded=true]"
        : "textarea, select, [role=grid], input:not([type=range], [type=checkbox])",
    );
    const command = event.ctrlKey || event.metaKey;
    let key =
      event.key === " " ? "Space" : event.key.length > 1 ? event.key : event.key.toLowerCase();
    if (key === "z" && event.shiftKey) key = "y";
    if (key === "=") key = "+";
    if (typing || event.altKey || (command && !["z", "y"].includes(key))) return;
    // A focused control keeps the keys that are its own.
    if (key === "Space" && target.closest("button, a, summary, [type=checkbox]")) return;
    if (
      key.startsWith("Arrow") &&
      target.closest("input, [role=slider], [role=radio], [role=region]")
    )
      return;
    const pressed = [...root.querySelectorAll("[data-key]")].find(
      (node) =>
        node.dataset.key.split(" ").includes(key) && !node.closest("[hidden]") && root.offsetParent,
    );
    if (!pressed) return;
    event.preventDefault();
    event.stopPropagation();
    pressed.click();
  }

  // After a click the keys are the stage's, and not those of the button or the board.
  root.addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, canvas")) return;
    event.preventDefault();
    root.focus({ preventScroll: true });
  });
}
