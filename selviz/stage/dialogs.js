// Questions that the stage asks before it does something. Each goes inside the stage's `root`.

import { box, button, element, field } from "./dom.js";

// `then` is called if the user presses the button named `verb`.
function ask(root, title, content, verb, then) {
  const cancel = button(verb ? "Cancel" : "Close", () => dialog.close());
  const confirm = verb ? element("button", { class: "sv-primary" }, verb) : "";
  const parts = [element("h2", {}, title), ...content, box("group", cancel, confirm)];
  const dialog = element(
    "dialog",
    // Keys pressed here are not the board's.
    {
      "aria-label": title,
      onclose: () => dialog.remove(),
      onkeydown: (key) => key.stopPropagation(),
    },
    element("form", { method: "dialog", onsubmit: () => void then() }, ...parts),
  );
  root.append(dialog);
  dialog.showModal();
}

export function showDialog(stage, { title, code, image }) {
  const { root, effects } = stage;
  if (image) ask(root, title, [element("img", { src: image, alt: "QR code" })]);
  else {
    const listing = element("pre", { class: "sv-code", tabindex: 0 }, code);
    const copy = () => effects.CopyText({ text: code }, "code").then(() => stage.paintNotices());
    ask(root, title, [listing], "Copy", copy);
  }
}

export function confirmForgetting({ root, send }) {
  const warning =
    "This removes, for good, the drawings, files and homework that this browser keeps. Other open tabs keep theirs, so close those first.";
  const forget = () => send({ type: "forget" });
  ask(root, "Forget everything?", [element("p", {}, warning)], "Forget it all", forget);
}

// `choices` are what the file may hold: [{ lesson, label, title, contents }].
export function askAboutPage({ root, send }, { choices, mostLetters }) {
  const title = element("input", { maxlength: mostLetters[0] });
  const note = element("textarea", { rows: 3, maxlength: mostLetters[1] });
  const contents = element("p", { class: "sv-contents" });
  const onchange = () => {
    const choice = choices[menu.selectedIndex];
    [title.placeholder, contents.textContent] = [choice.title, choice.contents];
  };
  const menu = element("select", { onchange }, ...choices.map(({ label }) => new Option(label)));
  onchange();
  const content = [
    element("p", {}, "One file to e-mail. It opens in any browser, with nothing installed."),
    ...(choices.length > 1 ? [field("What to save", menu)] : []),
    field("Title", title),
    field("Note to the reader", note),
    contents,
  ];
  ask(root, "Save as one page", content, "Save", () =>
    send({
      type: "savepage",
      title: title.value || title.placeholder,
      note: note.value,
      lesson: choices[menu.selectedIndex].lesson,
    }),
  );
}
