// Homework while Python has not started. The answers are those that the browser kept from an
// earlier visit, and then the sheet's events that wait.

const SAVES = new Set(["sheet:hand-in", "sheet:save"]);

// For the step whose pictures have this `scene`: { answers, calls }, as a handed-in file has them.
function workOn(scene, { backup, channel }) {
  const work = {
    answers: {},
    calls: {},
    ...JSON.parse(backup?.texts?.[`${scene}/answers`] ?? "{}"),
  };
  for (const event of channel.queue.filter((one) => one.type === "set" && one.scene === scene)) {
    const [owner, field, key] = event.id.split(":");
    if (owner === "sheet" && key) work[field][key] = event.value;
  }
  return { answers: work.answers, calls: work.calls };
}

const nameIn = ({ queue }) => queue.findLast(({ id }) => id === "sheet:name")?.value ?? "";

// A precomputed picture's sheet is blank.
export function withAnswers({ status, parts }, scene, stage) {
  if (!parts.sheet) return { status, parts };
  const work = workOn(scene, stage);
  const rows = parts.sheet.rows.map((row) => {
    const [, field, key] = row.id.split(":");
    return { ...row, value: key ? (work[field]?.[key] ?? row.value) : nameIn(stage.channel) };
  });
  return { status, parts: { ...parts, sheet: { ...parts.sheet, rows } } };
}

export async function handInWithoutPython({ stage, pictures }) {
  const { channel, effects } = stage;
  const asked = channel.queue.findLast(({ id }) => SAVES.has(id));
  if (!asked || !pictures.picture?.handIn) return;
  channel.queue = channel.queue.filter(({ id }) => !SAVES.has(id));
  const { file, scenes } = structuredClone(await pictures.assets.json(pictures.picture.handIn));
  file.name = nameIn(channel).trim();
  file.work = file.work.map((blank, step) => ({ ...blank, ...workOn(scenes[step], stage) }));
  if (asked.id === "sheet:save") file.unfinished = true;
  const stem = file.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40) || "student";
  effects.SaveText({ filename: `homework-${stem}.json`, text: JSON.stringify(file) });
  effects.problem =
    "The file has the answers on this sheet. Drawing and settings need Python, so if you have changed any, save it again once Python has started.";
  stage.paintNotices();
}
