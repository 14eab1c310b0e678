// A card in the gallery of lessons: a real board in small, and a button.

import { box, element } from "./dom.js";
import { Surface } from "./surface.js";

export class Card {
  constructor({ theme, send }) {
    this.surface = new Surface(theme, { "aria-hidden": true });
    this.words = box("words");
    const onclick = () => send({ type: "press", id: `lesson:${this.name}` });
    const thumbnail = this.surface.canvas.parentNode;
    this.node = element(
      "button",
      { type: "button", class: "sv-card", onclick },
      thumbnail,
      this.words,
    );
  }

  show({ name, title, summary, length, window, layers }) {
    this.name = name;
    this.words.replaceChildren(
      element("b", {}, title),
      box("summary", summary),
      box("length", length),
    );
    this.surface.setWindow(window, []);
    this.surface.layers = () => layers;
    this.surface.paint();
  }
}
