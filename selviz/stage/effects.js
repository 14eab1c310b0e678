// Does what the engine asks of the browser: save a file or a figure, or copy a link.

import { askAboutPage, confirmForgetting, showDialog } from "./dialogs.js";
import { element } from "./dom.js";
import { unpack } from "./layers.js";

// A figure is laid out at 96 pixels an inch, and printed at 300.
const SCALES = { svg: 1, png: 300 / 96 };

export class Effects {
  // What went wrong with the last one.
  problem = "";
  // What was just copied. Only the browser knows whether that worked.
  copied = "";

  constructor(stage) {
    this.stage = stage;
  }

  // Safari lets a page copy only within a click, so the text is promised before it is known.
  expectCopy() {
    if (!navigator.clipboard?.write || !window.ClipboardItem) return;
    const text = new Promise((resolve) => {
      this.supplyCopy = resolve;
    });
    const blob = text.then((known) => new Blob([known], { type: "text/plain" }));
    this.copying = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    this.copying.catch(() => {});
  }

  async apply(effect) {
    this.problem = this.copied = "";
    await this[effect.type](effect);
  }

  async CopyText({ text }, what = "link") {
    const [copying, supply] = [this.copying, this.supplyCopy];
    this.copying = this.supplyCopy = null;
    supply?.(text);
    try {
      await (copying ?? Promise.reject()).catch(() => navigator.clipboard.writeText(text));
      this.copied = what;
    } catch {
      this.problem = `The browser would not copy the ${what}. Select it here: ${text}`;
    }
  }

  SaveText = ({ filename, text }) => save(filename, new Blob([text]));

  SaveBytes = (file) => save(file.filename, new Blob([unpack(file, Uint8Array)]));

  SaveAddress({ filename, address }) {
    const href = new URL(address, this.stage.channel.transport.root);
    element("a", { href, download: filename }).click();
  }

  async SaveFigure({ filename, figure, zooms }) {
    const { layout } = figure;
    const format = filename.split(".").at(-1);
    if (zooms) [layout.xaxis.range, layout.yaxis.range] = this.stage.board.ranges;
    const size = { width: layout.width, height: layout.height, scale: SCALES[format] };
    const address = await (await this.stage.plotly()).toImage(figure, { format, ...size });
    save(filename, await (await fetch(address)).blob());
  }

  AskAboutPage = (question) => askAboutPage(this.stage, question);

  AskToForget = () => confirmForgetting(this.stage);

  ShowDialog = (content) => showDialog(this.stage, content);

  EraseBackup = () => this.stage.backup?.erase();
}

function save(filename, blob) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
