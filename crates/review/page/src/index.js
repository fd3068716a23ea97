// The index of a batch: its games, and one player's trend through them.

/** @import { Entry, Side, Totals } from "./types.js" */
import { byId, dataOf, fill, html, svg } from "#dom.js";
import { SIDES } from "#position.js";
import { localise, MARK, percentText, playerName, pointsText, resultText, t } from "#words.js";

/** @typedef {{ entry: Entry, side: Side, totals: Totals }} Appearance */

/** The first of `players` is shown first. @type {{ players: string[], games: Entry[] }} */
const { players, games } = dataOf("games");
const chooser = /** @type {HTMLSelectElement} */ (byId("player"));
const PAD = { left: 40, right: 14, top: 12, bottom: 12 };

/** With no names in the records, the sides stand for players. @param {Entry} entry */
const sideIn = (entry) => SIDES.find((side) => (players.length ? entry[side] : side) === chooser.value);

/** @type {(entry: Entry, side: Side) => string} */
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

/** @param {Entry} entry */
function gameRow(entry) {
  const side = sideIn(entry);
  const href = `./${encodeURIComponent(entry.page)}${side === "white" ? "#0&side=white" : ""}`;
  const link = html("a", { href }, SIDES.map((side) => playerName(entry, side)).join(" – "));
  const facts = html(
    "div",
    { class: "faint" },
    [entry.date, entry.event, resultText(entry)].filter(Boolean).join(" · "),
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
  const all = games.flatMap((entry) => {
    const side = sideIn(entry);
    return side && entry.totals[side].moves ? [{ entry, side, totals: entry.totals[side] }] : [];
  });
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
  byId("rows").replaceChildren(...games.map(gameRow));
}

const sideOptions = SIDES.map((side) => html("option", { value: side, "data-text": `side-${side}` }));
fill(chooser, {}, ...(players.length ? players.map((name) => html("option", { value: name }, name)) : sideOptions));
chooser.addEventListener("change", draw);
addEventListener("resize", draw);
localise(dataOf("words"), draw);
