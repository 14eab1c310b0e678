// plotly.js comes from the kernel, once for the page. Each board has its own copy of this module,
// so what they share is kept on the page.

const KEY = Symbol.for("selviz.plotly");
// The kernel that was asked may have gone, so after this long another board may ask its own.
const ASK_AGAIN_MS = 20_000;

globalThis[KEY] ??= { askedAt: -ASK_AGAIN_MS };
const shared = globalThis[KEY];
shared.library ??= new Promise((resolve) => Object.assign(shared, { resolve }));

export function loadPlotly(transport) {
  if (!shared.arrived && performance.now() - shared.askedAt >= ASK_AGAIN_MS) {
    shared.askedAt = performance.now();
    transport.say({ wants: "plotly" });
  }
  return shared.library;
}

// A view that is removed may have been the one that the answer was meant for.
export function forgetAsking() {
  shared.askedAt = -ASK_AGAIN_MS;
}

export function receivePlotly(packed) {
  shared.arrived ??= unpackScript(packed).then(shared.resolve);
}

async function unpackScript(packed) {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = await new Response(stream).blob();
  const parts = ["const module = { exports: {} };", source, "\nexport default module.exports;"];
  const address = URL.createObjectURL(new Blob(parts, { type: "text/javascript" }));
  const found = await import(address);
  URL.revokeObjectURL(address);
  return found.default;
}
