// Homework while Python has not started: the answers are the sheet's events that wait for it.

const SAVES = new Set(["sheet:hand-in", "sheet:save"]);

const isAnswer = ({ type, id }) => type === "set" && id.startsWith("sheet:");

// A precomputed picture's sheet is blank.
export function withAnswers({ status, parts }, scene, queue) {
  if (!parts.sheet) return { status, parts };
  const rows = parts.sheet.rows.map((row) => ({
    ...row,
    value: queue.findLast((one) => one.id === row.id && one.scene === scene)?.value ?? row.value,
  }));
  return { status, parts: { ...parts, sheet: { ...parts.sheet, rows } } };
}

export async function handInWithoutPython({ stage, pictures }) {
  const { channel, effects } = stage;
  const asked = channel.queue.findLast(({ id }) => SAVES.has(id));
  if (!asked || !pictures.picture?.handIn) return;
  channel.queue = channel.queue.filter(({ id }) => !SAVES.has(id));
  const { file, scenes } = structuredClone(await pictures.assets.json(pictures.picture.handIn));
  const answers = channel.queue.filter(isAnswer);
  file.name = answers.findLast(({ id }) => id === "sheet:name")?.value.trim() ?? "";
  if (asked.id === "sheet:save") file.unfinished = true;
  for (const { id, value, scene } of answers) {
    const [, field, key] = id.split(":");
    const work = file.work[scenes.indexOf(scene)];
    if (work && key) work[field] = { ...work[field], [key]: value };
  }
  const stem = file.name.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 40) || "student";
  effects.SaveText({ filename: `homework-${stem}.json`, text: JSON.stringify(file) });
  effects.problem =
    "The file has the answers on this sheet. Drawing, settings and work from an earlier visit need Python, so if you have any, save it again once Python has started.";
  stage.paintNotices();
}
