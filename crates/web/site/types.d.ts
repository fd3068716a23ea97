// What the module takes and gives, and what the site stores.

import type { Fault, Puzzle, Review, Side, Variation } from "../../review/page/src/types.js";

/** The main line of a record, with its players and its end. A link carries just this. */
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

/** The games of a paste or a file. `causeOf` words each warning and fault. */
export interface Contents {
  games: ({ game: Game; warnings: string[] } | { fault: string })[];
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
  composed: (Branch & { shortest: boolean; leftover: string[] }) | null;
  variations: Branch[];
  refutations: Branch[];
  escape: Branch | null;
}

/** A review that has been asked for: of the game with this index in a record's bytes. */
export interface Order {
  link: string;
  bytes: Uint8Array;
  index: number;
  nodes: number;
}

/** A game against the engine. */
export interface Match {
  game: Game;
  /** How many of its moves were there at the start, and cannot be taken back. */
  from: number;
  /** The person's. */
  side: Side;
  level: number;
  seed: number;
}

/** A line in the list of earlier reviews. */
export interface Listing {
  link: string;
  game: Game;
  date: string | null;
  /** When it was reviewed, in milliseconds since 1970. */
  time: number;
}

/** What the store holds, by kind. */
export interface Stored {
  review: Reviewed;
  listing: Listing;
  order: Order;
  match: Match;
  exploration: { game: Game; ply: number };
  draft: string;
  setting: string;
}
