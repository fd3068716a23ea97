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

/** Why a move is bad, or good. Its moves start in the position before that move. */
export interface Reason {
  kind: string;
  theme: string;
  text: string;
  text_ja: string;
  pv: string[];
  notation: string[];
}

/** What comes of a move that was not played. */
export interface Trial extends Pick<Turn, "move" | "notation" | "loss" | "grade" | "best" | "after"> {
  reasons: Reason[];
}

/** The name of a strategy or a castle. */
export type Name = Pick<Reason, "text" | "text_ja">;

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
  /** A review that the site stored earlier may lack this field. */
  reasons?: Reason[];
  /** The moves that a book has in its place, and whether it is the first move to leave that book. */
  book?: { notation: string[]; leaves: boolean } | null;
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
  /** A review that the site stored earlier may lack these three fields. */
  engine?: { version: string; network: string; effort: { nodes: number } | { time_ms: number } };
  skipped_variations?: number;
  openings?: Record<Side, { strategy: Name | null; castle: Name | null }> & { game: Name | null };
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

/** Moves that the page offers. They start after `from` moves of the game, and a threat after a pass. */
export interface Line extends Partial<Variation> {
  kind:
    | "better"
    | "mate"
    | "choice"
    | "refutation"
    | "best"
    | "threat"
    | "answer"
    | "branch"
    | "trial"
    | `${"" | "other-"}reason`;
  from: number;
  pv: string[];
  notation: string[];
  /** What the moves prove. */
  reason?: Reason;
}

/** What is on the board: the game after `ply` moves, or else a line after `step` of its moves. */
export interface View {
  ply: number;
  line: Line | null;
  step: number;
  /** Whether the game's move is a fault that is shown as an arrow, and not yet made. */
  isBefore: boolean;
  /** The side at the bottom. */
  near: Side;
}

/** What picks pieces up and puts them down. A place is a square such as "7f", or a name that the picker gives. */
export interface Picker {
  selected: string | null;
  readonly origins: string[];
  /** Where the selected piece can go. A side's name stands for its hand. */
  readonly targets: string[];
  /** The place of a side's pieces in hand of one kind. */
  inHand(kind: string, side: Side, isToMove: boolean): string;
  pick(place: string): void;
  select(origin: string | null): void;
  /** A move that waits to be told whether it promotes. */
  undecided?: string | null;
  decide?(promotes: boolean): void;
}
