// The data that the pages are given. docs/commands.md describes the JSON of a review.

export type Side = "black" | "white";
export type Grade = "inaccuracy" | "mistake" | "blunder";
export type Fault = Grade | "missed-mate";

export interface Variation {
  score: { cp: number } | { mate: number; winner: Side };
  black_chance: number;
  depth: number;
  ending: string | null;
  pv: string[];
  notation: string[];
}

export interface Turn {
  ply: number;
  number: number;
  side: Side;
  move: string;
  notation: string;
  sfen: string;
  comment: string | null;
  time_ms: number | null;
  agrees: boolean;
  loss: number;
  grade: Grade | null;
  best: Variation;
  after: Variation;
  missed_mate: Variation | null;
  threat: Variation | null;
}

export interface Totals {
  moves: number;
  agreement: number | null;
  mean_loss: number | null;
  blunders: number;
  mistakes: number;
  inaccuracies: number;
  missed_mates: number;
  time_ms: number | null;
}

/** The fields that give each side's name. */
export interface Players {
  black: string | null;
  white: string | null;
  handicap: string | null;
}

/** What a review says of a game as a whole. */
export interface Overview extends Players {
  event: string | null;
  date: string | null;
  ending: string | null;
  reason: string | null;
  winner: Side | null;
  totals: Record<Side, Totals>;
}

export interface Review extends Overview {
  illegal_move: { text: string } | null;
  /** A review that the site stored earlier may lack this field. */
  skipped_variations?: number;
  turning_point: number | null;
  start: { sfen: string; comment: string | null; best: Variation };
  moves: Turn[];
}

/** The position before a fault, as a question. */
export interface Puzzle {
  ply: number;
  legal: string[];
  /** The moves that are right. The engine's comes first. */
  answers: string[];
  /** 次善手: the moves that are nearly right. A review that the site stored earlier may lack them. */
  near?: string[];
}

/** A game of a batch, and the name of its page. */
export interface Entry extends Overview {
  page: string;
}

/** The messages of each language, and the language to start in. */
export interface Catalog {
  language: string;
  messages: Record<string, Record<string, string>>;
}

export interface Piece {
  /** The kind of piece, as in SFEN and in upper case: "P", "+R". */
  kind: string;
  side: Side;
}

export interface Position {
  /** The pieces, by the USI names of their squares, such as "7f". */
  board: Map<string, Piece>;
  hands: Record<Side, Record<string, number>>;
  side: Side;
  /** The number of the next move. */
  number: number;
}

/** As much of a position as the graph needs. */
export interface Point {
  ply: number;
  number: number;
  value: { black_chance: number };
  turn: Turn | null;
  fault: Fault | null;
}

/** A position of the game. All but the first have the turn that led there. */
export interface Stop extends Point {
  sfen: string;
  comment: string | null;
  value: Variation;
  lines: Line[];
}

/** A variation that the page offers. It starts after `from` moves of the game, and a threat after a pass. */
export interface Line extends Variation {
  kind: "better" | "mate" | "choice" | "refutation" | "best" | "threat" | "answer";
  from: number;
}

/** What is on the board: the game after `ply` moves, or else a line after `step` of its moves. */
export interface View {
  ply: number;
  line: Line | null;
  step: number;
  /** The side at the bottom. */
  near: Side;
}
