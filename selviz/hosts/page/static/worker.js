// Runs selviz's Python in Pyodide. Its first message is the setup, and each later one is for the
// engine. It posts { progress }, { failure }, { gone }, { ready } or { reply }.

// How many files the start downloads, and the share of the bar that they stand for.
const START_FILES = 9;
const DOWNLOAD_SHARE = 0.6;
const POLL_MS = 100;

// By name: a promise, and then "over".
const downloads = new Map();
const beingFetched = new Set();

let [setup, pyodide, reader] = [null, null, null];
let arrived = 0;

const fail = (error) => postMessage({ failure: String(error?.message ?? error) });

// Pyodide would wait for ever if its WebAssembly does not arrive whole.
const [plainFetch, plainInstantiate] = [fetch, WebAssembly.instantiateStreaming];
self.fetch = async (address, options) => {
  const response = await plainFetch(address, options).catch(() => null);
  if (response?.ok) return response;
  const error = new Error(`${String(address).split("/").at(-1)} could not be downloaded`);
  const isOurs = Object.values(setup.files).includes(address);
  if (response?.status === 404 && isOurs) postMessage({ gone: true });
  if (!pyodide) fail(error);
  throw error;
};
WebAssembly.instantiateStreaming = (...given) =>
  plainInstantiate(...given).catch((error) => {
    fail(`its WebAssembly did not load: ${error.message}`);
    throw error;
  });

// Counting bytes as they arrive would slow the start, so whole files are counted.
new PerformanceObserver((list) => {
  arrived += list.getEntries().length;
  if (!pyodide) advance(DOWNLOAD_SHARE * Math.min(1, arrived / START_FILES));
}).observe({ type: "resource" });

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const advance = (share) => postMessage({ progress: ["Starting Python", share] });

// A package's files by path, a letter a byte.
const unpacked = ({ body }) =>
  new Response(body.pipeThrough(new DecompressionStream("gzip"))).json();

function install(files) {
  for (const [path, letters] of Object.entries(files)) {
    const content = new Uint8Array(letters.length);
    for (let i = 0; i < letters.length; i++) content[i] = letters.charCodeAt(i);
    pyodide.FS.mkdirTree(`/home/pyodide/${path.replace(/[^/]*$/, "")}`);
    pyodide.FS.writeFile(`/home/pyodide/${path}`, content);
  }
}

async function start() {
  const ours = fetch(setup.files.selviz).then(unpacked);
  const { loadPyodide } = await import(`${setup.runtime}pyodide.mjs`);
  pyodide = await loadPyodide({ indexURL: setup.runtime, packages: setup.atStart, stdout() {} });
  advance(0.8);
  if (setup.prefetch) obtain(setup.prefetch);
  install(await ours);
  // The pause lets that download begin, so that it goes on while Python imports.
  await pause(0);
  const { Reader } = pyodide.pyimport("selviz.hosts.page.reader");
  reader = Reader(JSON.stringify(setup.reader), beingFetched);
  advance(0.95);
  postMessage({ ready: true });
}

async function download(name) {
  if (setup.carried.includes(name) && setup.files[name]) {
    install(await fetch(setup.files[name]).then(unpacked));
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  } else if (setup.files[name]) {
    reader.supply(name, await (await fetch(setup.files[name])).arrayBuffer());
  } else if (setup.onDemand[name]) {
    beingFetched.add(name);
    const quiet = { messageCallback() {}, errorCallback() {} };
    await pyodide.loadPackage(setup.onDemand[name], quiet).finally(() => beingFetched.delete(name));
  }
}

// Pyodide reports a failed download only by leaving the package missing.
function obtain(name) {
  if (downloads.get(name) === "over" && !beingFetched.size) {
    reader.unavailable.add(name);
    downloads.delete(name);
    return;
  }
  const end = () => downloads.set(name, "over");
  if (!downloads.has(name)) downloads.set(name, download(name).then(end, end));
  return Promise.all(downloads.values());
}

async function answer(text) {
  for (;;) {
    const reply = reader.reply(text);
    const { missing } = reader;
    const what = setup.onDemand[missing] ?? "what this needs";
    postMessage({ reply, progress: missing ? [`Loading ${what}`, null] : null });
    if (!missing) return;
    if (reader.unavailable.has(missing)) throw new Error(`${missing} cannot be loaded`);
    const arrival = obtain(missing);
    // With an answer that says there is more to come, the stage asks again by itself.
    if (reply.startsWith('{"answer"')) return Promise.race([arrival, pause(POLL_MS)]);
    await arrival;
  }
}

// Downloads that nothing waits for any more have been reported already.
self.onunhandledrejection = (event) => event.preventDefault();

let work = Promise.resolve();
self.onmessage = ({ data }) => {
  const first = !setup;
  setup ??= data;
  work = work.then(() => (first ? start() : answer(data)));
  work.catch(fail);
};
