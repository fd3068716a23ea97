// The drill: the mistakes of every reviewed game as problems, which come back by spaced repetition.

import { byId } from "../../../review/page/src/dom.js";
import { mountDrill } from "../../../review/page/src/drill.js";
import { readSfen } from "../../../review/page/src/position.js";
import { listenToTable } from "../../../review/page/src/table.js";
import { t } from "../../../review/page/src/words.js";
import { problemsOf, retain } from "../engine.js";
import { present } from "../frame.js";
import { START } from "../game.js";
import { library } from "../library.js";
import { load, loadAll, save } from "../store.js";
import side from "./drill.html";
import { mountBoard } from "./parts.js";
import { TRIAL_NODES } from "./tree-viewer.js";

/** The reader's side of a game is the one that they played, or else the one that they keep at the bottom. */
async function ownProblems() {
  const [entries, reviews, places] = await Promise.all([library(), loadAll("review"), loadAll("place")]);
  const problems = entries.flatMap(({ id, match }) => {
    const [reviewed, own] = [reviews.get(id), match?.side ?? places.get(id)?.near ?? "black"];
    return reviewed ? problemsOf(reviewed).filter(({ sfen }) => readSfen(sfen).side === own) : [];
  });
  return [...new Map(problems.map((problem) => [problem.sfen, problem])).values()];
}

/** @param {AbortSignal} signal */
export async function showDrill(signal) {
  const [problems, progress] = await Promise.all([ownProblems(), load("drill")]);
  signal.throwIfAborted();
  mountBoard("dense", side, "");
  byId("controls").remove();
  const worker = retain(signal);
  const drill = mountDrill(byId("reading"), {
    problems,
    progress,
    // Another tab may have added cards.
    save: (next) => save("drill", next, "", (old) => ({ ...next, cards: { ...old.cards, ...next.cards } })),
    explain: async (sfen, move) => (await worker()).calls.tryMove({ ...START, sfen }, move, TRIAL_NODES),
  });
  listenToTable(() => drill.entry);
  present(() => {
    byId("title").textContent = t("drill-start");
    drill.draw();
  });
}
