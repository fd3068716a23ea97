// What the drill uses of ts-fsrs.

export const Rating: Record<"Again" | "Good" | "Easy", number>;
export function createEmptyCard(now: Date): object;
export function fsrs(): { next(card: object, now: Date, rating: number): { card: object } };
