// The data of the index and of the drill. docs/coach.md describes the deck.

import type { Name, Overview, Reason, Side } from "./types.js";

/** A problem in ShogiHome's form, with the fields that the drill adds. */
export interface Problem {
  sfen: string;
  candidates: { usi: string; accepted: boolean; pv: string[] }[];
  actualMove: { usi: string; notation: string };
  previousMove?: { usi: string };
  source: { ply: number; blackPlayer?: string; whitePlayer?: string; date?: string; handicap?: string };
  legal: string[];
  near: string[];
  notation: string[];
  reasons: Reason[];
}

/** What the drill remembers: a card of ts-fsrs for each position that has been tried, by its SFEN. */
export interface Progress {
  version: 1;
  cards: Record<string, { due: string }>;
}

export interface Game extends Overview {
  page: string;
  openings: { game: Name | null };
  play: { problems: Problem[] }[];
}

export interface Bar {
  label: Name;
  value: number;
  figure: Name;
  is_sure: boolean;
  examples: { game: number; side: Side; number: number; notation: string }[];
}

export interface Habit {
  title: string;
  answer: Name;
  bars: Bar[];
}

export interface Player {
  /** In games that give no names, the sides stand for players. */
  name: string | null;
  games: [game: number, side: Side][];
  habits: Habit[];
}
