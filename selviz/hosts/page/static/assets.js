// The page's compressed files, which lie beside a site's pages or inside a single file.

import { scriptLoader } from "../../../stage/dom.js";

export class Assets {
  parsed = new Map();

  constructor({ inside, folder }, root) {
    this.address = (name) =>
      inside ? `data:text/javascript;base64,${inside[name]}` : `${root}${folder}/${name}`;
  }

  async unpacked(name) {
    const response = await fetch(this.address(name));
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

  // Like `scriptLoader`.
  script(name, global) {
    let loading;
    const load = async () => {
      const code = await (await this.unpacked(name)).blob();
      const typed = new Blob([code], { type: "text/javascript;charset=utf-8" });
      return scriptLoader(URL.createObjectURL(typed), global)();
    };
    return () => {
      loading ??= load();
      return loading;
    };
  }
}
