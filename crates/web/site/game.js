// A game, and its link: `#57&review&moves=7g7f.3c3d&black=…`. docs/web.md lists the fields.

/** @import { Game } from "./types.js" */
import { SIDES } from "../../review/page/src/position.js";

/** @type {Game} */
export const START = { sfen: null, moves: [], black: null, white: null, reason: null, winner: null };

/** The game with other moves, and so without its end. @type {(game: Game, moves: string[]) => Game} */
export const withMoves = (game, moves) => ({ ...game, moves, reason: null, winner: null });

/** The number of the move before the game's first. @param {Game} game */
export const numberBefore = (game) => (Number(game.sfen?.split(" ")[3]) || 1) - 1;

/** The fields of a link that carry a game. @param {Game} game */
export function linkOf({ sfen, moves, black, white, reason, winner }) {
  const fields = Object.entries({ sfen, moves: moves.join("."), black, white, reason, winner });
  return String(new URLSearchParams(fields.flatMap(([name, value]) => (value === null ? [] : [[name, value]]))));
}

/** 中断 does not count, since a move that is tried at a game's end adds it. @type {(one: Game, other: Game) => boolean} */
export function isSameGame(one, other) {
  const [first, second] = [one, other].map((game) =>
    linkOf(game.reason === "interruption" ? withMoves(game, game.moves) : game),
  );
  return first === second;
}

/** The game that a link carries, if any. It has yet to be checked. @type {(fields: URLSearchParams) => Game | null} */
export function gameIn(fields) {
  if (!fields.has("moves") && !fields.has("sfen")) return null;
  // A plus that was typed, and not encoded, arrives as a space.
  const moves = (fields.get("moves") ?? "").replaceAll(" ", "+").split(".").filter(Boolean);
  const [sfen, black, white, reason] = ["sfen", "black", "white", "reason"].map((name) => fields.get(name) || null);
  return { sfen, moves, black, white, reason, winner: SIDES.find((side) => side === fields.get("winner")) ?? null };
}

/** The address of a screen with a game, after `ply` of its moves. @type {(screen: string, game: Game, ply?: number) => string} */
export const addressOf = (screen, game, ply) =>
  `#${ply === undefined ? "" : `${numberBefore(game) + ply}&`}${screen}&${linkOf(game)}`;
