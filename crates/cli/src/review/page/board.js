// Positions, and how they are drawn. Every move comes from the engine, so none is checked here.

const KANJI = {
  P: "歩", L: "香", N: "桂", S: "銀", G: "金", B: "角", R: "飛", K: "玉",
  "+P": "と", "+L": "杏", "+N": "圭", "+S": "全", "+B": "馬", "+R": "龍",
};
const MARK = { black: "▲", white: "△" };
const CELL = 50;

const other = (side) => (side === "black" ? "white" : "black");
const ownerOf = (letter) => (letter === letter.toUpperCase() ? "black" : "white");

// Strings become text nodes, so nothing from a record is ever read as markup.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// The board maps USI's names of squares, such as "7f", to pieces.
function readSfen(sfen) {
  const [ranks, turn, held] = sfen.split(" ");
  const position = { board: new Map(), hands: { black: {}, white: {} }, side: turn === "b" ? "black" : "white" };
  ranks.split("/").forEach((rank, index) => {
    let file = 9;
    for (const token of rank.match(/\d|\+?[a-z]/gi)) {
      if (token.toUpperCase() in KANJI) {
        position.board.set(file + "abcdefghi"[index], { kind: token.toUpperCase(), side: ownerOf(token) });
      }
      file -= Number(token) || 1;
    }
  });
  for (const [, count, letter] of held.matchAll(/(\d*)([a-z])/gi)) {
    position.hands[ownerOf(letter)][letter.toUpperCase()] = Number(count) || 1;
  }
  return position;
}

function play(position, move) {
  const { board, side } = position;
  const hand = position.hands[side];
  const [from, to] = [move.slice(0, 2), move.slice(2, 4)];
  if (move[1] === "*") {
    hand[move[0]] -= 1;
    board.set(to, { kind: move[0], side });
  } else {
    const taken = board.get(to)?.kind.slice(-1);
    if (taken) hand[taken] = (hand[taken] ?? 0) + 1;
    board.set(to, { kind: move.slice(4) + board.get(from).kind, side });
    board.delete(from);
  }
  position.side = other(side);
}

function drawPiece(kind, x, y, isUpsideDown) {
  const attributes = {
    class: kind[0] === "+" ? "piece promoted" : "piece",
    transform: `translate(${x + CELL / 2} ${y + CELL / 2}) rotate(${isUpsideDown ? 180 : 0})`,
  };
  return svg("g", attributes, svg("path", { d: "M0-22 15-16 20 22H-20L-15-16Z" }), svg("text", { y: 13 }, KANJI[kind]));
}

function drawGrid(near) {
  const parts = [svg("rect", { class: "wood", width: 9 * CELL, height: 9 * CELL })];
  for (let index = 0; index < 9; index++) {
    const [edge, middle] = [index * CELL, (index + 0.5) * CELL];
    const seen = near === "black" ? index : 8 - index;
    parts.push(
      svg("path", { class: "grid", d: `M${edge} 0v${9 * CELL}M0 ${edge}h${9 * CELL}` }),
      svg("text", { class: "coordinate", x: middle, y: -7 }, String(9 - seen)),
      svg("text", { class: "coordinate", x: 9 * CELL + 13, y: middle + 4 }, "一二三四五六七八九"[seen]),
    );
  }
  for (const x of [3, 6]) for (const y of [3, 6]) parts.push(svg("circle", { class: "star", cx: x * CELL, cy: y * CELL, r: 3 }));
  return parts;
}

// `near` is the side at the bottom.
function drawBoard(node, position, lastMove, near) {
  const corner = (square) =>
    [9 - square[0], square.charCodeAt(1) - 97].map((index) => CELL * (near === "black" ? index : 8 - index));
  const highlight = (name, square) => {
    const [x, y] = corner(square);
    return svg("rect", { class: name, x, y, width: CELL, height: CELL });
  };
  node.replaceChildren(...drawGrid(near));
  if (lastMove) node.append(highlight("destination", lastMove.slice(2, 4)));
  if (lastMove && lastMove[1] !== "*") node.append(highlight("origin", lastMove.slice(0, 2)));
  for (const [square, { kind, side }] of position.board) {
    node.append(fill(drawPiece(kind, ...corner(square), side !== near), { "data-square": square }, []));
  }
}

function drawHand(node, position, side, name, near) {
  const hand = position.hands[side];
  const held = [..."RBGSNLP"].filter((kind) => hand[kind] > 0).map((kind) => {
    const piece = svg("svg", { viewBox: `0 0 ${CELL} ${CELL}` }, drawPiece(kind, 0, 0, side !== near));
    return html("span", { class: "held" }, piece, hand[kind] > 1 ? String(hand[kind]) : "");
  });
  node.replaceChildren(html("span", { class: side === position.side ? "name to-move" : "name" }, name), ...held);
}

