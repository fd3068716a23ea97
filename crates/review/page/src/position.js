// Positions. Every move comes from the engine, so none is checked here.

/** @import { Position, Side } from "./types.js" */

export const RANKS = "abcdefghi";
/** The kinds that a hand can hold, in the order of SFEN. */
export const HELD = [..."RBGSNLP"];
/** @type {Side[]} */
export const SIDES = ["black", "white"];

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "black" ? "white" : "black");

/** @type {(token: string) => Side} */
const ownerOf = (token) => (token === token.toUpperCase() ? "black" : "white");

/** @type {(kind: string, side: Side) => string} */
const tokenOf = (kind, side) => (side === "black" ? kind : kind.toLowerCase());

/** A square, or for a drop the piece, as in "P*". @param {string} move */
export const originOf = (move) => move.slice(0, 2);

/** @param {string} move */
export const destinationOf = (move) => move.slice(2, 4);

/** @param {string} move */
export const isDrop = (move) => move[1] === "*";

/** Whether a place is on the board. @param {string} place */
export const isSquare = (place) => /^\d[a-i]$/.test(place);

/** @param {string} sfen */
export function readSfen(sfen) {
  const [ranks, turn, held, number] = sfen.split(" ");
  /** @type {Position} */
  const position = {
    board: new Map(),
    hands: { black: {}, white: {} },
    side: turn === "b" ? "black" : "white",
    number: Number(number),
  };
  for (const [index, rank] of ranks.split("/").entries()) {
    let file = 9;
    for (const [token] of rank.matchAll(/\d|\+?[a-z]/gi)) {
      const gap = Number(token);
      if (!gap) position.board.set(file + RANKS[index], { kind: token.toUpperCase(), side: ownerOf(token) });
      file -= gap || 1;
    }
  }
  for (const [, count, letter] of held.matchAll(/(\d*)([a-z])/gi)) {
    position.hands[ownerOf(letter)][letter.toUpperCase()] = Number(count) || 1;
  }
  return position;
}

/** @param {Position} position */
export function writeSfen({ board, hands, side, number }) {
  const ranks = [...RANKS].map((rank) => {
    const pieces = [..."987654321"].map((file) => board.get(file + rank));
    const tokens = pieces.map((piece) => (piece ? tokenOf(piece.kind, piece.side) : "1"));
    return tokens.join("").replace(/1+/g, (gap) => String(gap.length));
  });
  const held = SIDES.flatMap((owner) =>
    HELD.map((kind) => {
      const count = hands[owner][kind];
      return count ? (count > 1 ? count : "") + tokenOf(kind, owner) : "";
    }),
  );
  return `${ranks.join("/")} ${side[0]} ${held.join("") || "-"} ${number}`;
}

/** @param {Position} position */
export function pass(position) {
  position.side = other(position.side);
  position.number += 1;
}

/** @type {(position: Position, move: string) => void} */
export function play(position, move) {
  const { board, side } = position;
  const hand = position.hands[side];
  const [from, to] = [originOf(move), destinationOf(move)];
  if (isDrop(move)) {
    hand[move[0]] -= 1;
    board.set(to, { kind: move[0], side });
  } else {
    const taken = board.get(to)?.kind.slice(-1);
    if (taken) hand[taken] = (hand[taken] ?? 0) + 1;
    board.set(to, { kind: move.slice(4) + board.get(from)?.kind, side });
    board.delete(from);
  }
  pass(position);
}
