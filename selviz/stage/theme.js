// Python sends colours for a light page, and their counterparts for a dark one.

const RGB = /rgba\(\d+,\d+,\d+,/g;

export const channels = (color) => color.match(/[\d.]+/g).map(Number);

export class Theme {
  dark = false;
  scale = 1;
  palette = null;

  // Works on one colour, or on any text that holds some.
  tint = (text) => (this.dark ? text.replace(RGB, (rgb) => this.palette.onDark[rgb] ?? rgb) : text);

  // Reads the stage's look, and says whether it has changed.
  refresh(root) {
    if (!root.isConnected) return false;
    const style = getComputedStyle(root);
    const dark = channels(style.color)[1] > 128;
    const scale = Number(style.getPropertyValue("--sv-scale")) || 1;
    const changed = dark !== this.dark || scale !== this.scale;
    Object.assign(this, { dark, scale });
    return changed;
  }
}
