// The graph of Black's winning chance. It is drawn in pixels, so its text keeps its size on a phone.

const GRAPH_MARGIN = 6;
const GRAPH_LABELS = 16;

// Each point has a chance in percent, and perhaps the class of a marker.
function drawGraph(node, points, current) {
  const width = node.clientWidth - 2 * GRAPH_MARGIN;
  const height = node.clientHeight - GRAPH_MARGIN - GRAPH_LABELS;
  const plies = Math.max(points.length - 1, 1);
  const x = (ply) => GRAPH_MARGIN + (width * ply) / plies;
  const y = (chance) => GRAPH_MARGIN + height * (1 - chance / 100);
  const curve = points.map(({ chance }, ply) => `L${x(ply)} ${y(chance)}`).join("");
  node.replaceChildren(
    svg("rect", { class: "white", x: x(0), y: y(100), width, height }),
    svg("path", { class: "black", d: `M${x(0)} ${y(0)}${curve}V${y(0)}Z` }),
    svg("path", { class: "even", d: `M${x(0)} ${y(50)}h${width}` }),
    svg("path", { class: "cursor", d: `M${x(current)} ${y(100)}v${height}` }),
  );
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => (width * step) / plies >= 44) ?? 2000;
  for (let ply = 0; x(ply) < width; ply += step) node.append(svg("text", { x: x(ply), y: y(0) + 13 }, String(ply)));
  points.forEach(({ chance, marker }, ply) => {
    if (marker) node.append(svg("circle", { class: marker, cx: x(ply), cy: y(chance), r: marker === "inaccuracy" ? 3.5 : 5 }));
  });
}

// The ply under a pointer. It may lie past either end.
function plyAt(node, event, plies) {
  const { left, width } = node.getBoundingClientRect();
  return Math.round((plies * (event.clientX - left - GRAPH_MARGIN)) / (width - 2 * GRAPH_MARGIN));
}

