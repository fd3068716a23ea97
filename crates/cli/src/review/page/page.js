// The page: which position is shown, and everything that changes it.

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
// A node for each position of the game. All but the first are also the move that led there.
const nodes = [{ ply: 0, sfen: game.start.sfen, comment: game.start.comment, after: game.start.best }, ...game.moves];
const lastPly = game.moves.length;
const WORST_SHOWN = 5;
const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!", mate: "??" };
const ENDINGS = {
  mate: "checkmate", repetition: "repetition", perpetual_check: "perpetual check", declaration: "win by declaration",
};

// `line` is null in the game itself. Otherwise `step` of its moves have been played.
const view = { ply: 0, line: null, step: 0, near: "black" };

const nameOf = (side) => MARK[side] + (game[side] ?? (side === "black" ? "Black" : "White"));
const markerOf = (node) => (node.missed_mate ? "mate" : node.grade);
const faultOf = (node) => (node.missed_mate ? `missed mate in ${node.missed_mate.pv.length}` : node.grade);
const clamp = (value, most) => Math.min(Math.max(value, 0), most);

function scoreText({ score }) {
  if (score.winner) return MARK[score.winner] + (score.mate ? `mate ${score.mate}` : "wins");
  return score.cp > 0 ? `+${score.cp}` : String(score.cp);
}

// The lines to show with a position. Each starts from the position after `from` moves of the game.
const linesOf = nodes.map((node) => {
  const lines = [];
  const add = (label, from, variation) => lines.push({ label, from, ...variation });
  const better = node.missed_mate ?? node.best;
  if (better && better.pv[0] !== node.move) {
    add(node.missed_mate ? "Mate" : node.grade ? "Better" : "Engine's choice", node.ply - 1, better);
  }
  add("Best from here", node.ply, node.after);
  return lines;
});

function button(attributes, action, ...children) {
  const node = html("button", attributes, ...children);
  node.addEventListener("click", action);
  return node;
}

function row(node, aside) {
  const marker = markerOf(node) ?? "";
  return button(
    { class: "row", "data-ply": node.ply },
    () => goTo(node.ply),
    html("span", { class: "ply" }, node.ply ? String(node.ply) : ""),
    html("span", { class: marker }, (node.notation ?? "Start") + (SIGNS[marker] ?? "")),
    html("span", { class: "aside faint" }, aside),
  );
}

function faultsCard(side) {
  const own = game.moves.filter((node) => node.side === side);
  const worst = own.filter((node) => node.grade).sort((a, b) => b.loss - a.loss).slice(0, WORST_SHOWN);
  const faults = [...new Set([...worst, ...own.filter((node) => node.missed_mate)])];
  const rows = faults.map((node) => row(node, node.missed_mate ? "missed mate" : `−${Math.round(node.loss)}%`));
  const none = html("span", { class: "faint" }, "No mistakes found");
  return html("div", { class: "card", lang: "ja" }, html("h3", {}, nameOf(side)), ...(rows.length ? rows : [none]));
}

function lineBlock(line) {
  const moves = line.notation.map((text, index) => {
    const isCurrent = view.line === line && view.step === index + 1;
    return button(isCurrent ? { "aria-current": "step" } : {}, () => enter(line, index + 1), text);
  });
  const facts = `${scoreText(line)} · ▲${Math.round(line.black_chance)}%${line.depth ? ` · depth ${line.depth}` : ""}`;
  return html(
    "div", { class: "line" },
    html("h3", {}, line.label, html("span", { class: "faint" }, facts)),
    html("div", { lang: "ja" }, ...moves, html("span", { class: "faint" }, ENDINGS[line.ending] ?? "")),
  );
}

function drawStatus(node) {
  const parts = [html("span", { lang: "ja" }, node.ply ? `${node.ply}. ${node.notation}` : "Start")];
  if (markerOf(node)) parts.push(html("span", { class: markerOf(node) }, faultOf(node)));
  if (node.grade) {
    const chance = (line) => Math.round(node.side === "black" ? line.black_chance : 100 - line.black_chance);
    parts.push(html("span", { class: "faint" }, `winning chance ${chance(node.best)}% → ${chance(node.after)}%`));
  } else if (node.ply && node.best.pv[0] === node.move) {
    parts.push(html("span", { class: "faint" }, "the engine's choice"));
  }
  byId("status").replaceChildren(...parts);
}

function drawTable() {
  const { line, step, near } = view;
  const base = nodes[line ? line.from : view.ply];
  const position = readSfen(base.sfen);
  const moves = line ? line.pv.slice(0, step) : [];
  for (const move of moves) play(position, move);
  drawBoard(byId("board"), position, moves.at(-1) ?? base.move, near);
  byId("board").setAttribute("aria-label", `The board after ${line?.notation[step - 1] ?? base.notation ?? "no move"}`);
  drawHand(byId("near-hand"), position, near, nameOf(near), near);
  drawHand(byId("far-hand"), position, other(near), nameOf(other(near)), near);
  byId("table").classList.toggle("in-line", line !== null);
  byId("leave").disabled = !line;
}

// Only the list scrolls: `scrollIntoView` would move the page too, and take the board off a phone's screen.
function markRows() {
  for (const node of document.querySelectorAll(".row[aria-current]")) node.removeAttribute("aria-current");
  for (const node of document.querySelectorAll(`.row[data-ply="${view.ply}"]`)) node.setAttribute("aria-current", "step");
  const list = byId("moves");
  const top = list.children[view.ply].offsetTop;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 40) list.scrollTop = top - list.clientHeight / 2;
}

function draw() {
  const node = nodes[view.ply];
  drawTable();
  drawGraph(byId("graph"), nodes.map((node) => ({ chance: node.after.black_chance, marker: markerOf(node) })), view.ply);
  drawStatus(node);
  byId("lines").replaceChildren(...linesOf[view.ply].map(lineBlock));
  byId("comment").textContent = node.comment ?? "";
}

function goTo(ply) {
  Object.assign(view, { ply: clamp(ply, lastPly), line: null });
  draw();
  markRows();
}

// Stepping back past the start of a line returns to the game.
function enter(line, step) {
  Object.assign(view, { line: step > 0 ? line : null, step: clamp(step, line.pv.length) });
  draw();
}

const advance = (by) => (view.line ? enter(view.line, view.step + by) : goTo(view.ply + by));

function goToFault(direction) {
  const faults = game.moves.filter((node) => markerOf(node) && (node.ply - view.ply) * direction > 0);
  if (faults.length) goTo(faults.at(direction > 0 ? 0 : -1).ply);
}

const actions = {
  first: () => goTo(0),
  back: () => advance(-1),
  forward: () => advance(1),
  last: () => (view.line ? advance(Infinity) : goTo(lastPly)),
  leave: () => goTo(view.ply),
  flip: () => {
    view.near = other(view.near);
    draw();
  },
};
const keys = {
  Home: actions.first, ArrowLeft: actions.back, ArrowRight: actions.forward, End: actions.last,
  ArrowUp: () => goToFault(-1), ArrowDown: () => goToFault(1), Escape: actions.leave, f: actions.flip,
};

function listen() {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  byId("board").addEventListener("click", (event) => {
    const { left, width } = byId("board").getBoundingClientRect();
    advance(event.clientX < left + width / 2 ? -1 : 1);
  });
  const seek = (event) => goTo(plyAt(byId("graph"), event, lastPly));
  byId("graph").addEventListener("pointerdown", seek);
  byId("graph").addEventListener("pointermove", (event) => event.buttons && seek(event));
  addEventListener("resize", draw);
  addEventListener("hashchange", followLink);
}

// A link to `page.html#57` opens at that move.
function followLink() {
  goTo(parseInt(location.hash.slice(1), 10) || 0);
}

function start() {
  const foul = game.illegal_move && `move ${game.illegal_move.ply} (${game.illegal_move.text}) is illegal`;
  byId("title").textContent = document.title = `${nameOf("black")} – ${nameOf("white")}`;
  byId("facts").textContent = [game.event, game.date, game.ending, foul].filter(Boolean).join(" · ");
  byId("moves").append(...nodes.map((node) => row(node, scoreText(node.after))));
  byId("faults").append(faultsCard("black"), faultsCard("white"));
  listen();
  followLink();
}

start();
