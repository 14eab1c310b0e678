// Puts the stage on a published page: one of a site's, a single file, or a view in an iframe.

import { Backup } from "../../../stage/backup.js";
import { button, element } from "../../../stage/dom.js";
import { Stage } from "../../../stage/stage.js";
import { followAddress } from "./address.js";
import { Assets } from "./assets.js";
import { PrecomputedPictures } from "./pictures.js";
import { Python } from "./python.js";
import { keepThroughReload, keptThroughReload, reloadIfOutdated } from "./reload.js";

const setup = JSON.parse(document.getElementById("setup").textContent);
const single = Boolean(setup.opensOn);
const root = single ? "" : new URL(setup.root, location.href).href;
const embedded = new URLSearchParams(location.search).has("embed");

// Each site and each single file keeps its own work. Frames on one page would share a backup.
const owner = `selviz ${single ? setup.worker.files[`file/${setup.opensOn}`] : new URL(root).pathname}`;
const backup = embedded ? undefined : new Backup(owner);
const earlier = embedded ? null : keptThroughReload(owner);
const query = earlier?.query ?? (single ? "" : location.search);
const asked = new URLSearchParams(query);

const assets = new Assets(setup, root, reloadIfOutdated);
const pictures = new PrecomputedPictures(setup, assets);
const givenKey = setup.firstPictures[setup.opensOn ?? asked.get("lesson") ?? asked.get("file")];
const given = asked.has("scene") ? null : setup.pictures[givenKey];
const first = given ?? setup.pictures[`page/${earlier?.page ?? setup.page}`];
// The page that the waiting events start from.
const startPage = () => python.last.status?.page ?? earlier?.page ?? first.page;

const python = new Python(pictures, workerSetup, query);
const plotly = assets.script(setup.worker.files.plotly, "Plotly");
const stage = new Stage({ transport: python, plotly, backup, keyScope: document });
const { controls, channel } = stage;

function workerSetup() {
  const { files, runtime, ofPage } = setup.worker;
  const isCopy = !/^https?:/.test(runtime);
  const names = Object.keys(files);
  return {
    ...setup.worker,
    scriptFile: single ? null : assets.address(`worker.js?${files.selviz}`),
    prefetch: ofPage[pictures.picture?.page ?? startPage()],
    runtime: isCopy ? root + runtime : runtime,
    files: Object.fromEntries(names.map((name) => [name, assets.address(files[name])])),
    reader: {
      page: startPage(),
      address: setup.address ?? root,
      // A file on someone's disk may not be allowed to load this site's copy.
      runtimeAddress: isCopy ? null : runtime,
      keepsWork: Boolean(backup),
      hasGallery: "page/lessons" in setup.pictures,
      files: names,
      opensOn: setup.opensOn ?? "",
    },
  };
}

function layOut() {
  const press = (label, name, more) =>
    button(label, () => stage.send({ type: "press", id: `lesson:${name}` }), more);
  document.body.classList.toggle("page-single", single);
  document.body.classList.toggle("page-embedded", embedded);
  controls.name.textContent = setup.title;
  controls.top.after(element("p", { class: "page-note", tabindex: 0 }, setup.note));
  if (single) controls.top.append(press("Start again", setup.opensOn));
  else if (!embedded) {
    const tour = press("Take the tour", "tour", { class: "sv-primary" });
    const firstOnly = (...content) => element("p", { class: "page-first-only" }, ...content);
    const cited = (words, i) => (i % 2 ? element("cite", {}, words) : words);
    controls.switches.after(firstOnly(element("span", {}, setup.purpose), tour));
    controls.aside.append(firstOnly(...setup.papers.split("*").map(cited)));
  }
  if (embedded) {
    const whole = new URL(location.href);
    whole.searchParams.delete("embed");
    const away = { class: "page-away", href: whole, target: "_blank" };
    stage.head.append(element("a", away, "Open in selviz"));
  }
  stage.node.style.setProperty("--sv-height", "calc(100dvh - 8px)");
  document.body.append(element("main", {}, stage.node, python.node));
  matchMedia("(prefers-color-scheme: dark)").onchange = () => stage.restyle();
}

python.attach(stage);
// plotly.js waits for the first chart, so that it does not hold up the start.
stage.preloading = true;
// On a site Python starts at once, unless that would slow charts that are the whole picture.
// Elsewhere it waits until it is needed.
pictures.picture = first;
if (!single && !embedded) {
  if (first.chartsOnly) plotly().finally(() => setTimeout(() => python.need(), 200));
  else python.start();
  followAddress(python, setup, root);
}
layOut();
assets.json(first.answer).catch(() => {});

const records = Object.keys((await backup?.load()) ?? {});
for (const name of records) pictures.changed.add(name.match(/^own\/[^/]+|^[^/]+/)[0]);
const hasLink = !given && ["scene", "lesson", "file"].some((name) => asked.has(name));
if (hasLink || records.includes("lesson")) pictures.distrust("pages");
if (records.some((name) => name.startsWith("work-"))) pictures.distrust("homework");
pictures.turnTo(first, Boolean(given));
pictures.inexact ||= hasLink;

if (earlier?.shown) Object.assign(pictures, { picture: null, inexact: false });
if (pictures.inexact || earlier?.shown) python.need();
python.homework = earlier?.homework ?? "";
if (earlier?.shown) python.showEarlier(earlier.shown);
else await python.showPrecomputed();
for (const event of earlier?.events ?? []) channel.push(event, event.page);
if (!embedded) keepThroughReload(owner, python, startPage);
