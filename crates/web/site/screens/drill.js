// The drill: the mistakes of every reviewed game as problems, which come back by spaced repetition.

/** @import { Kept } from "../types.js" */
import { byId } from "../../../review/page/src/dom.js";
import { mountDrill } from "../../../review/page/src/drill.js";
import { readSfen, SIDES } from "../../../review/page/src/position.js";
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

/** The name that is in the most games, if one is in more than any other. @param {Kept[]} entries */
function commonestPlayer(entries) {
  const names = entries.flatMap(({ game }) => SIDES.flatMap((side) => game[side] ?? []));
  const counts = [...new Set(names)].map((name) => ({ name, count: names.filter((it) => it === name).length }));
  const [first, second] = counts.sort((a, b) => b.count - a.count);
  return first?.count > (second?.count ?? 1) ? first.name : undefined;
}

/** The reader's side of a game is the one that they played, that bears their name, or that they keep at the bottom. */
async function ownProblems() {
  const [entries, reviews, places] = await Promise.all([library(), loadAll("review"), loadAll("place")]);
  const player = commonestPlayer(entries.filter(({ id, match }) => reviews.has(id) && !match));
  const problems = entries.flatMap(({ id, match, game }) => {
    const own = match?.side ?? SIDES.find((side) => game[side] === player) ?? places.get(id)?.near ?? "black";
    const reviewed = reviews.get(id);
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
  let seen = { ...progress?.cards };
  const drill = mountDrill(byId("reading"), {
    problems,
    progress,
    save(next) {
      // Another tab may have answered other problems, so only the cards that have changed here are written.
      const changed = Object.entries(next.cards).filter(
        ([sfen, card]) => JSON.stringify(card) !== JSON.stringify(seen[sfen]),
      );
      seen = { ...next.cards };
      save("drill", next, "", (old) => ({ ...next, cards: { ...old.cards, ...Object.fromEntries(changed) } }));
    },
    explain: async (sfen, move) => (await worker()).calls.tryMove({ ...START, sfen }, move, TRIAL_NODES),
  });
  listenToTable(() => drill.entry);
  present(() => {
    byId("title").textContent = t("drill-start");
    drill.draw();
  });
}
