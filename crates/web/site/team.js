// A review on several workers. One keeps the reviewer and hands out its jobs, and the others search.

/** @import { Estimate, Reviewed } from "./types.js" */
import { hire, withWorkers } from "./engine.js";

/** Each analyst takes some 70 MB, and a phone's further cores are slow. */
const MOST_ANALYSTS = 4;

/** @typedef {{ pass: string, done: number, total: number, estimates: Estimate[] }} Progress */

/** @type {(kif: string, nodes: number, signal: AbortSignal, report: (progress: Progress) => void) => Promise<Reviewed>} */
export const runReview = (kif, nodes, signal, report) =>
  withWorkers(signal, async (shift) => {
    const length = 1 + Math.min(navigator.hardwareConcurrency || 1, MOST_ANALYSTS);
    const [{ calls: reviewer }, ...analysts] = await Promise.all(Array.from({ length }, () => hire(shift)));
    await reviewer.startReview(kif);
    /** @type {Progress} */
    const progress = { pass: "survey", done: 0, total: 0, estimates: [] };
    for (;;) {
      const { pass, jobs } = await reviewer.round();
      if (!jobs.length) return { ...(await reviewer.result()), source: kif, nodes };
      report(Object.assign(progress, { pass, total: progress.total + jobs.length }));
      const queue = jobs.values();
      const share = async (/** @type {(typeof analysts)[0]} */ { calls: analyst }) => {
        for (const job of queue) {
          const estimates = await reviewer.accept(await analyst.work(job, nodes));
          report(Object.assign(progress, { estimates, done: progress.done + 1 }));
        }
      };
      await Promise.all(analysts.map(share));
    }
  });
