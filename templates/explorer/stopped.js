// Notices when the explorer ends, says how to start it again, and goes on once it is back.

import { MAY_STOP, send } from "./backend.js";
import { byId, copyText } from "./dom.js";
import { isBusy, latestAnswer, onAnswer, refresh } from "./stage.js";

const PULSE_MS = 1500;

/** The command that starts the last design that was answered. */
let restart = "triomino explore";

async function takePulse() {
  if (!document.hidden) {
    const isStopped = await send("pulse", "", {}).then(() => false, () => true);
    if (isStopped !== Boolean(latestAnswer().isStopped) && !isBusy()) refresh();
  }
  setTimeout(takePulse, PULSE_MS);
}

export function watchExplorer() {
  if (!MAY_STOP) return;
  const [command, button] = [byId("restart"), byId("copy-restart")];
  onAnswer((answer) => {
    restart = answer.restart ?? restart;
    byId("stopped").hidden = !answer.isStopped;
    command.textContent = `${restart} --port ${location.port} --no-open`;
    button.textContent = "Copy";
  });
  button.onclick = async () => {
    if (await copyText(command.textContent, command)) button.textContent = "Copied";
  };
  setTimeout(takePulse, PULSE_MS);
}
