// Starts the stage in an exported page, where there is no Python to answer it.

import { Stage } from "../../../stage/stage.js";

const stage = new Stage({
  transport: { send() {} },
  plotly: async () => Reflect.get(window, "Plotly"),
  keyScope: document,
});
document.body.append(stage.node);
stage.channel.receive(JSON.parse(document.getElementById("answer").textContent));
