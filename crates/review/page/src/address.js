// The view as the fragment of an address: `#57`, or `#57&line=better&step=3&side=white`. A fault is shown from
// the position before it, and `#57&step=1` plays it. Other fields, such as the site's, are kept.

/** @import { Stop, View } from "./types.js" */

/** @type {(value: number, most: number) => number} */
export const clamp = (value, most) => Math.min(Math.max(value, 0), most);

/** @type {(stops: Stop[], hash: string) => View} */
export function readAddress(stops, hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const ply = clamp((Number.parseInt(hash.slice(1), 10) || 0) - stops[0].number, stops.length - 1);
  const line = stops[ply].lines.find((line) => line.kind === fields.get("line"));
  const asked = Number.parseInt(fields.get("step") ?? "", 10) || 0;
  const step = clamp(asked, line?.pv.length ?? 0);
  const near = fields.get("side") === "white" ? "white" : "black";
  return {
    ply,
    line: line && step ? line : null,
    step,
    isBefore: !!stops[ply].fault && (!asked || fields.has("line")),
    near,
  };
}

/** @type {(stops: Stop[], view: View) => void} */
export function writeAddress(stops, { ply, line, step, isBefore, near }) {
  const { number, fault } = stops[ply];
  const shownStep = line ? step : fault && !isBefore ? 1 : null;
  setFields({ line: line?.kind ?? null, step: shownStep, side: near === "white" ? near : null }, number);
}

/**
 * Sets some fields of the fragment, and perhaps the move's number. A field that is null is removed.
 * @type {(fields: Record<string, string | number | null>, number?: number) => void}
 */
export function setFields(fields, number = Number.parseInt(location.hash.slice(1), 10)) {
  const parts = location.hash.slice(1).split("&");
  const kept = parts.filter((part) => !/^\d*$/.test(part) && !Object.hasOwn(fields, part.split("=")[0]));
  const added = Object.entries(fields).flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`));
  replaceFragment(`#${[...(Number.isNaN(number) ? [] : [number]), ...kept, ...added].join("&")}`);
}

/** Replaces the fragment without adding to the history, so that Back leaves the page. @param {string} hash */
export function replaceFragment(hash) {
  try {
    if (hash !== location.hash) history.replaceState(null, "", hash);
  } catch {
    // Safari refuses more than 100 changes in a few seconds, as a held key makes. The next step catches up.
  }
}
