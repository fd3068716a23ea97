// What the module takes and gives, and what the site stores.

import type { Progress } from "../../review/page/src/games.js";
import type { Fault, Piece, Puzzle, Review, Side, Variation } from "../../review/page/src/types.js";

/** One line of a record, with its players and its end. A link carries just this. */
export interface Game {
  /** There is none for the usual start. */
  sfen: string | null;
  moves: string[];
  black: string | null;
  white: string | null;
  reason: string | null;
  winner: Side | null;
}

/** A game's last position, and how it came about. */
export interface Situation {
  sfen: string;
  handicap: string | null;
  notation: string[];
  legal: string[];
  in_check: boolean;
  can_declare: boolean;
  /** How the rules have ended the game. */
  reason: string | null;
  winner: Side | null;
}

/** A line of a tree, from the start to its end. */
export interface TreeLine {
  game: Game;
  /** How many of its moves are the main line's, if it is a branch. */
  fork: number | null;
  /** The start, and the position after each move. */
  points: {
    notation: string | null;
    time_ms: number | null;
    comment: string;
    /** Every move that the tree has from here. */
    choices: { move: string; notation: string }[];
  }[];
}

/** A change in the position editor. A place is a square, a side's hand by the side's name, or "box". */
export type Change =
  | { transfer: Piece & { from: string; to: string } }
  | { turn_over: string }
  | { left_over_to: Side }
  | { side_to_move: Side };

/** A position in the editor. */
export interface Edited {
  sfen: string;
  /** How many pieces of each kind are neither on the board nor in a hand. */
  box: Record<string, number>;
  /** The rule that it breaks, for `causeOf`. */
  fault: string | null;
  /** Whether it may be a mate problem, which has fewer rules. */
  is_composed: boolean;
}

/** The games of a paste or a file. `causeOf` words each warning and fault. */
export interface Contents {
  games: ({ game: Game; kif: string; warnings: string[] } | { fault: string })[];
  has_more: boolean;
}

/** A position of a review that is under way. It has no chance until it is surveyed. */
export interface Estimate {
  black_chance: number | null;
  fault: Fault | null;
}

/** A finished review, with the annotated record in each language. */
export interface Reviewed {
  review: Review;
  puzzles: Puzzle[];
  kif: Record<string, string>;
  /** The record as it was when it was reviewed. */
  source: string;
  /** The effort. A review from before the library lacks it. */
  nodes?: number;
}

export interface Analysis {
  lines: Variation[];
  /** Whether more time would change nothing. */
  is_settled: boolean;
}

/** Moves of a mate problem. They follow the first `ply` moves of its solution, or start the problem. */
export interface Branch {
  ply?: number;
  pv: string[];
  notation: string[];
}

/** The fields that the site shows of the solver's report. docs/mate.md lists them all. */
export interface Study {
  side_to_move: Side;
  attacker: Side;
  answer: "mate" | "no_mate" | "unknown";
  reason: string | null;
  composed: Composed | null;
  variations: Branch[];
  refutations: Branch[];
  escape: Branch | null;
  /** The record's own solution. */
  given: (Attempt & { comparison: string }) | null;
  try: Attempt | null;
}

/** A mate as composers count it. */
export interface Composed extends Branch {
  shortest: boolean;
  leftover: string[];
  futile: { ply: number; moves: string[] }[];
}

/** What comes of some moves in a mate problem. `ply` of them come before the defence, or the move that is no check. */
export interface Attempt {
  pv: string[];
  notation: string[];
  result: "mate" | "no_mate" | "no_check" | "illegal" | "unknown";
  ply: number | null;
  defence: Branch | null;
  rest: Composed | null;
}

export type Screen = "review" | "explore" | "play" | "solve";

/** The terms of a game against the engine. */
export interface Match {
  /** How many of its moves were there at the start, and cannot be taken back. */
  from: number;
  /** The person's. */
  side: Side;
  level: number;
  strategy: string;
  seed: number;
  /** Each side's time, in seconds. */
  clock: { main: number; byoyomi: number } | null;
}

/** An entry of the library. */
export interface Kept {
  id: string;
  /** The whole tree. `game` and `date` repeat its main line and its header, for the list. */
  kif: string;
  game: Game;
  date: string | null;
  /** The name that the reader has given it. */
  title: string | null;
  /** When it last changed, in milliseconds since 1970. */
  time: number;
  /** Where the list opens it. */
  screen: Screen;
  /** Whether its main line is a game that was played, which a tried move must not lengthen. */
  isGame: boolean;
  match?: Match;
}

/** Where the reader is in an entry. */
export interface Place {
  path: string[];
  near: Side;
  /** In a game with a clock, the milliseconds that the next move has taken so far. */
  spent?: number;
}

/** What the store holds, by kind. The first three are named by an entry's id. */
export interface Stored {
  kifu: Kept;
  place: Place;
  review: Reviewed;
  /** The built-in network has no name and no files. */
  network: { name: string | null; files: { name: string; bytes: Uint8Array }[] };
  drill: Progress;
  draft: string;
  setting: string;
  // The kinds from before the library, which `migration.js` converts.
  listing: { game: Game; time: number };
  order: { bytes: Uint8Array; index: number };
  match: Omit<Match, "strategy" | "clock"> & { game: Game };
  exploration: { game: Game; ply: number };
}
