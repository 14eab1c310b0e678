// The page's compressed files, which lie beside a site's pages or inside a single file.

import { element } from "../../../stage/dom.js";

const INSIDE = "data:application/gzip;base64,";

export class Assets {
  parsed = new Map();

  // `onGone` is called if the site no longer has a file that this page names.
  constructor({ inside, folder }, root, onGone) {
    this.inside = inside;
    this.onGone = onGone;
    this.address = (name) => (inside ? INSIDE + inside[name] : `${root}${folder}/${name}`);
  }

  async unpacked(name) {
    // A host's content security policy may forbid fetching even a data address.
    const response = this.inside
      ? new Response(bytesOf(atob(this.inside[name])))
      : await fetch(this.address(name));
    if (response.status === 404) this.onGone();
    if (!response.ok) throw new Error(`${name} could not be downloaded`);
    return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  }

  // The same object each time, so that the stage sees that it has not changed.
  json(name) {
    if (!this.parsed.has(name)) {
      const parsing = this.unpacked(name).then((response) => response.json());
      this.parsed.set(name, parsing);
      parsing.catch(() => this.parsed.delete(name));
    }
    return this.parsed.get(name);
  }

  // A function that runs the script once, and gives the global that it defines. The script goes
  // inline, which any host that runs this page allows.
  script(name, global) {
    let loading;
    const load = async () => {
      document.head.append(element("script", {}, await (await this.unpacked(name)).text()));
      return window[global];
    };
    return () => {
      loading ??= load();
      return loading;
    };
  }
}

function bytesOf(letters) {
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}
