// The index of a folder: what its games show of one player, that player's drill, and the games themselves.

/** @import { Game, Habit, Player, Progress } from "./games.js" */
/** @import { Side, Totals } from "./types.js" */
import { byId, dataOf, fill, html, svg } from "#dom.js";
import { mountDrill } from "#drill.js";
import { SIDES } from "#position.js";
import { listenToTable } from "#table.js";
import { localise, MARK, percentText, playerName, pointsText, resultText, t, textOf } from "#words.js";

/** @typedef {{ entry: Game, side: Side, totals: Totals }} Appearance */

/** The first of `players` is shown first. @type {{ players: Player[], games: Game[] }} */
const { players, games } = dataOf("games");
const chooser = /** @type {HTMLSelectElement} */ (byId("player"));
const PAD = { left: 40, right: 14, top: 12, bottom: 12 };
/** Where the browser keeps the drill's progress. A later version of that will take another key. */
const PROGRESS = "yomisuji-drill-1";

const chosen = () => players[chooser.selectedIndex];

/** A game's page, from one side and at a move. @type {(game: Game, side?: Side, number?: number) => string} */
const addressOf = ({ page }, side, number = 0) =>
  `./${encodeURIComponent(page)}#${number}${side === "white" ? "&side=white" : ""}`;

/** A browser may refuse its storage to a file. @template T @param {() => T} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    byId("unsaved").hidden = false;
  }
}

/** @returns {Progress | undefined} */
const loadProgress = () => withStorage(() => JSON.parse(localStorage.getItem(PROGRESS) ?? "null")) ?? undefined;

/** The chosen player's problems, from the latest game back. */
function newDrill() {
  const problems = chosen()
    .games.toReversed()
    .flatMap(([game, side]) => games[game].play[SIDES.indexOf(side)].problems);
  // Another window may have saved cards meanwhile.
  const save = (/** @type {Progress} */ change) => {
    const cards = { ...loadProgress()?.cards, ...change.cards };
    withStorage(() => localStorage.setItem(PROGRESS, JSON.stringify({ ...change, cards })));
  };
  return mountDrill(byId("drill"), { problems, progress: loadProgress(), save });
}

/** @param {Habit} habit */
function habitCard({ title, answer, bars }) {
  const most = Math.max(1, ...bars.map(({ value }) => value));
  const rows = bars.map(({ label, value, figure, is_sure, examples }) => {
    const length = html("div", { class: is_sure ? "fill" : "fill unsure", style: `width: ${(100 * value) / most}%` });
    const links = examples.map(({ game, side, number, notation }) =>
      html("a", { href: addressOf(games[game], side, number) }, `${number}. ${notation}`),
    );
    const texts = [label, figure].map((text) => html("span", {}, textOf(text)));
    return html("div", { class: "bar" }, ...texts, length, html("div", { class: "examples" }, ...links));
  });
  return html(
    "section",
    { class: "card", id: title },
    html("h2", {}, t(title)),
    html("p", {}, textOf(answer)),
    ...rows,
  );
}

/** @type {(entry: Game, side: Side) => string} */
const outcomeOf = ({ winner }, side) => (winner ? (winner === side ? "won" : "lost") : "undecided");

/** @type {(node: Element, all: Appearance[], key: "agreement" | "mean_loss", text: (value: number) => string) => void} */
function drawTrend(node, all, key, text) {
  const { width, height } = node.getBoundingClientRect();
  const points = all.map(({ entry, side, totals }) => ({ entry, side, value: totals[key] ?? 0 }));
  const most = key === "agreement" ? 100 : Math.ceil(Math.max(1, ...points.map(({ value }) => value)));
  const x = (/** @type {number} */ index) =>
    PAD.left + ((width - PAD.left - PAD.right) * (index + 0.5)) / points.length;
  const y = (/** @type {number} */ value) => PAD.top + (height - PAD.top - PAD.bottom) * (1 - value / most);
  const rules = [0, most / 2, most].flatMap((value) => [
    svg("path", { class: "rule", d: `M${PAD.left} ${y(value)}H${width - PAD.right}` }),
    svg("text", { x: PAD.left - 6, y: y(value) + 4 }, text(value)),
  ]);
  const curve = svg("polyline", { points: points.map(({ value }, index) => `${x(index)},${y(value)}`).join(" ") });
  const dots = points.map(({ entry, side, value }, index) => {
    const title = svg("title", {}, `${entry.date ?? entry.page}: ${text(value)}`);
    return svg("circle", { class: outcomeOf(entry, side), cx: x(index), cy: y(value), r: 5 }, title);
  });
  node.replaceChildren(...rules, curve, ...dots);
}

/** The mean over all the player's moves. @type {(all: Appearance[], key: "agreement" | "mean_loss") => number | null} */
function meanOf(all, key) {
  const moves = all.reduce((sum, { totals }) => sum + totals.moves, 0);
  return moves ? all.reduce((sum, { totals }) => sum + (totals[key] ?? 0) * totals.moves, 0) / moves : null;
}

/** @param {Game} entry @param {Side} [side] The chosen player's, if that is one of the two. */
function gameRow(entry, side) {
  const link = html("a", { href: addressOf(entry, side) }, SIDES.map((side) => playerName(entry, side)).join(" – "));
  const facts = html(
    "div",
    { class: "faint" },
    [entry.date, entry.event, entry.openings.game && textOf(entry.openings.game), resultText(entry)]
      .filter(Boolean)
      .join(" · "),
  );
  const totals = side && entry.totals[side];
  const cells = totals
    ? [
        MARK[side] + t(`outcome-${outcomeOf(entry, side)}`),
        percentText(totals.agreement),
        pointsText(totals.mean_loss),
        `${totals.blunders}/${totals.mistakes}/${totals.inaccuracies}`,
      ]
    : ["", "", "", ""];
  return html("tr", {}, html("th", { scope: "row" }, link, facts), ...cells.map((cell) => html("td", {}, cell)));
}

function draw() {
  const player = chosen();
  const played = player.games.map(([game, side]) => ({ entry: games[game], side, totals: games[game].totals[side] }));
  const all = played.filter(({ totals }) => totals.moves);
  const count = (/** @type {string} */ outcome) =>
    all.filter(({ entry, side }) => outcomeOf(entry, side) === outcome).length;
  document.title = t("index-title");
  byId("record").textContent = t("index-record", {
    games: all.length,
    won: count("won"),
    lost: count("lost"),
    agreement: percentText(meanOf(all, "agreement")),
    loss: pointsText(meanOf(all, "mean_loss")),
  });
  drawTrend(byId("agreement"), all, "agreement", percentText);
  drawTrend(byId("loss"), all, "mean_loss", pointsText);
  const sides = new Map(player.games);
  byId("rows").replaceChildren(...games.map((entry, index) => gameRow(entry, sides.get(index))));
  const tooFew = [html("p", {}, t("too-few", { games: 2 }))];
  byId("habits").replaceChildren(...(player.habits.length ? player.habits.map(habitCard) : tooFew));
  drill.draw();
}

const options = players.map(({ name, games: [[, side]] }) =>
  name ? html("option", { value: name }, name) : html("option", { value: side, "data-text": `side-${side}` }),
);
fill(chooser, {}, ...options);
let drill = newDrill();
listenToTable(() => drill.entry);
chooser.addEventListener("change", () => {
  drill = newDrill();
  draw();
});
addEventListener("resize", draw);
localise(dataOf("words"), draw);
