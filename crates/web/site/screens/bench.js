// The bench: how fast this device searches, and that it searches the nodes that the binary does.

import { byId } from "../../../review/page/src/dom.js";
import { t } from "../../../review/page/src/words.js";
import { hire, withWorkers } from "../engine.js";
import { mount, present } from "../frame.js";
import markup from "./message.html";

/** @type {(signal: AbortSignal, kernel: string | null) => Promise<void>} */
export async function showBench(signal, kernel) {
  mount(markup);
  present(() => byId("message").replaceChildren(t("bench-running")));
  const result = await withWorkers(signal, async (shift) => (await hire(shift)).calls.bench(kernel));
  signal.throwIfAborted();
  present(() => byId("message").replaceChildren(t("bench-result", result)));
}
