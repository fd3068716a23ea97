// The view as the fragment of an address: `#57`, or `#57&line=better&step=3&side=white`. The site adds fields of
// its own, which are kept.

/** @import { Stop, View } from "./types.js" */

/** @type {(value: number, most: number) => number} */
export const clamp = (value, most) => Math.min(Math.max(value, 0), most);

/** @type {(stops: Stop[], hash: string) => View} */
export function readAddress(stops, hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const ply = clamp((Number.parseInt(hash.slice(1), 10) || 0) - stops[0].number, stops.length - 1);
  const line = stops[ply].lines.find((line) => line.kind === fields.get("line"));
  const step = clamp(Number.parseInt(fields.get("step") ?? "", 10) || 0, line?.pv.length ?? 0);
  return { ply, line: line && step ? line : null, step, near: fields.get("side") === "white" ? "white" : "black" };
}

/** @type {(stops: Stop[], view: View) => void} */
export function writeAddress(stops, { ply, line, step, near }) {
  const parts = [stops[ply].number, ...(line ? [`line=${line.kind}`, `step=${step}`] : [])];
  const isForeign = (/** @type {string} */ part) => !/^(\d*$|(line|step|side)=)/.test(part);
  const foreign = location.hash.slice(1).split("&").filter(isForeign);
  replaceFragment(`#${[...parts, ...(near === "white" ? ["side=white"] : []), ...foreign].join("&")}`);
}

/** Replaces the fragment without adding to the history, so that Back leaves the page. @param {string} hash */
export function replaceFragment(hash) {
  try {
    if (hash !== location.hash) history.replaceState(null, "", hash);
  } catch {
    // Safari refuses more than 100 changes in a few seconds, as a held key makes. The next step catches up.
  }
}
