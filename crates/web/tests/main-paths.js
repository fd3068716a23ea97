// Walks the site's main paths from a page beside it, so that it runs in any browser, with no driver.

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));

/** The first element that matches and has the text, once there is one. @type {(selector: string, text?: RegExp) => Promise<any>} */
async function find(selector, text = /^/) {
  for (const end = Date.now() + 30_000; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 50))) {
    const nodes = [...(frame.contentDocument?.querySelectorAll(selector) ?? [])];
    const found = nodes.find((node) => text.test(node.textContent ?? ""));
    if (found) return found;
  }
  throw new Error(`no ${selector} with ${text}, in: ${frame.contentDocument?.body.textContent}`);
}

/** Clicks the middle of each element, and fails if something else is there. @param {string[]} selectors */
async function click(...selectors) {
  for (const selector of selectors) {
    const node = await find(`${selector}:not(:disabled)`);
    const { x, y, width, height } = node.getBoundingClientRect();
    const top = frame.contentDocument?.elementFromPoint(x + width / 2, y + height / 2);
    if (!top || !node.contains(top)) throw new Error(`${selector} cannot be reached`);
    // Under a function of this page's, WebKit would resolve the site's addresses against this page's own.
    const site = /** @type {Window} */ (frame.contentWindow);
    site.setTimeout(top.dispatchEvent.bind(top, new MouseEvent("click", { bubbles: true })));
    await new Promise((resolve) => site.setTimeout(resolve));
  }
}

/** @param {string[]} places */
const tap = (...places) => click(...places.map((place) => `#table [data-key="${place}"]`));

/** @param {string} screen */
const open = (screen) => click(`#tabs [data-screen="${screen}"]`);

/** @type {Record<string, () => Promise<unknown>>} */
const PATHS = {
  async review() {
    (await find("#record")).value = "▲７六歩 △３四歩 ▲５五角 △８四歩";
    (await find("#effort option:checked")).value = "5000";
    await click("#open", "#next-fault");
    await find("#status", /^3\. ▲５五角/);
    await click("#graph", "#first", "#next-fault", ".reason", "#leave");
    await tap("2g", "2f");
    await find("#trial", /▲２六歩/);
  },
  async explore() {
    await click("#menu", "#explore-here");
    await find("#analysis [data-depth]");
    await click("#think");
    await tap("8c", "8d");
    await find("#status", /^4\. △８四歩/);
  },
  async play() {
    await open("play");
    await click("#begin");
    await tap("7g", "7f");
    await find("#status", /^2\. △/);
  },
  async "set up and solve"() {
    await open("solve");
    await click("#edit", "#lone-king");
    await tap("box-P", "5c", "box-G", "black");
    await click("#left-over", "#to-solve");
    await find("#answer", /mates in 1|1手詰め/);
    await tap("G*", "5b");
    await find("#status", /Solved|正解/);
  },
  async reload() {
    frame.src = "site/index.html?again#review";
    await find("#listings li:nth-child(3) a");
  },
};

const results = [];
try {
  for (const [name, walk] of Object.entries(PATHS)) results.push(await walk().then(() => name));
} catch (error) {
  results.push(String(error));
}
await fetch(location.hash.slice(1), { method: "POST", mode: "no-cors", body: JSON.stringify(results) });

export {};
