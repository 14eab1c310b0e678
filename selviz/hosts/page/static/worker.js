// Runs selviz's Python in Pyodide. Its first message is the setup, and each later one is for the
// engine. It posts { progress }, { failure }, { ready } or { reply }.

// How many files the start downloads, and the share of the bar that they stand for.
const START_FILES = 9;
const DOWNLOAD_SHARE = 0.6;
// A package that could not be fetched is not asked for again this soon.
const RETRY_MS = 20_000;
const POLL_MS = 100;

// By name: a promise, and then "over".
const downloads = new Map();

let [setup, pyodide, reader] = [null, null, null];
let arrived = 0;

const fail = (error) => postMessage({ failure: String(error?.message ?? error) });

// Pyodide would wait for ever if its WebAssembly does not arrive.
const plainFetch = fetch;
self.fetch = async (address, options) => {
  const response = await plainFetch(address, options).catch(() => null);
  if (!response?.ok) {
    const error = new Error(`${String(address).split("/").at(-1)} could not be downloaded`);
    if (!reader) fail(error);
    throw error;
  }
  return response;
};

// Counting bytes as they arrive would slow the start, so whole files are counted.
new PerformanceObserver((list) => {
  arrived += list.getEntries().length;
  if (!pyodide) advance(DOWNLOAD_SHARE * Math.min(1, arrived / START_FILES));
}).observe({ type: "resource" });

const advance = (share) => postMessage({ progress: ["Starting Python", share] });

async function start() {
  const ours = fetch(setup.files.selviz).then(({ body }) =>
    new Response(body.pipeThrough(new DecompressionStream("gzip"))).json(),
  );
  const { loadPyodide } = await import(`${setup.runtime}pyodide.mjs`);
  pyodide = await loadPyodide({ indexURL: setup.runtime, packages: setup.atStart, stdout() {} });
  advance(0.8);
  for (const [path, letters] of Object.entries(await ours)) {
    const content = new Uint8Array(letters.length);
    for (let i = 0; i < letters.length; i++) content[i] = letters.charCodeAt(i);
    pyodide.FS.mkdirTree(`/home/pyodide/${path.replace(/[^/]*$/, "")}`);
    pyodide.FS.writeFile(`/home/pyodide/${path}`, content);
  }
  reader = pyodide.pyimport("selviz.hosts.page.reader").Reader(JSON.stringify(setup.reader));
  advance(0.95);
  postMessage({ ready: true });
}

async function download(name) {
  if (setup.files[name]) {
    return reader.supply(name, await (await fetch(setup.files[name])).arrayBuffer());
  }
  const wanted = setup.onDemand[name];
  if (!wanted) return;
  reader.being_fetched.add(name);
  postMessage({ progress: [`Fetching ${wanted}`, null] });
  await pyodide.loadPackage(wanted, { messageCallback() {}, errorCallback() {} }).catch(() => {});
  reader.being_fetched.discard(name);
  postMessage({ progress: null });
}

// Pyodide reports a failed download only by leaving the package missing.
function obtain(name) {
  if (downloads.get(name) === "over" && !reader.being_fetched.length) {
    reader.unavailable.add(name);
    downloads.delete(name);
    setTimeout(() => reader.unavailable.discard(name), RETRY_MS);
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
    postMessage({ reply });
    if (!missing) return;
    if (reader.unavailable.has(missing)) throw new Error(`${missing} cannot be loaded`);
    const arrival = obtain(missing);
    // With an answer that says there is more to come, the stage asks again by itself.
    if (reply.startsWith('{"answer"')) {
      return Promise.race([arrival, new Promise((resolve) => setTimeout(resolve, POLL_MS))]);
    }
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
