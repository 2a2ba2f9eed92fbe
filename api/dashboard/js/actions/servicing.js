// The locator LED and the hardware log. Neither can harm a server, so they need no dialog.

import { post } from "../api.js";
import { refreshAll } from "../resources.js";
import { mayAct, update } from "../state.js";
import { button } from "../widgets.js";

export function locatorButton(node, isLit) {
  const word = isLit ? "off" : "on";
  const act = () => send(`Locator of ${node} ${word}`, `nodes/${node}/locate`, { lit: !isLit });
  return mayAct() && button(`Turn the locator ${word}`, act);
}

export function readLogButton(node) {
  const act = () => send(`Hardware log of ${node}`, `nodes/${node}/hardware-log`, {});
  return mayAct() && button("Read it from the BMC", act);
}

async function send(title, path, body) {
  const outcome = await post(path, body).then(
    ({ id }) => ({ operation: id }),
    (error) => ({ error }),
  );
  update({ notice: { title, ...outcome } });
  refreshAll();
}
