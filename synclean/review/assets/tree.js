// Dendrograms. `merges` are [left, right, height] by rising height; with n leaves, node n + i is merge i.

const TREE_ROW_HEIGHT = 26;
const hueStyle = (number) => `--hue: var(--hue-${number % 9})`;

/** For each node, the top node of the group that holds it in a cut into `groups`; undefined above the cut. */
function topsAtCut(merges, groups) {
  const leaves = merges.length + 1;
  const kept = leaves - groups;
  const tops = Array.from({ length: leaves + kept }, (_, node) => node);
  for (let step = kept - 1; step >= 0; step--) tops[merges[step][0]] = tops[merges[step][1]] = tops[leaves + step];
  return tops;
}

/** Midway between the last merge that the cut keeps and the first that it undoes. */
function cutHeight(merges, groups) {
  const kept = merges.length + 1 - groups;
  const below = merges[kept - 1]?.[2] ?? 0;
  return (below + (merges[kept]?.[2] ?? below * 1.06)) / 2;
}

/**
 * The tree with its root on the left, down to `rows` branches, and a line at height `cut`. Where heights tie,
 * `groups` says how many the cut leaves.
 * `label(node)` gives a branch's text, and `hue(node)` its colour's number, or undefined above the cut.
 */
function drawTree({ merges, rows, cut, groups, label, hue, caption }) {
  const leaves = merges.length + 1;
  const firstFork = 2 * leaves - Math.min(rows, leaves);
  const heightOf = (node) => merges[node - leaves][2];
  const highest = Math.max(merges.at(-1)?.[2] ?? 0, cut);
  // The forks that are drawn may all lie near the top, so the scale starts just below the lowest.
  const lowest = Math.min(merges[firstFork - leaves]?.[2] ?? 0, cut);
  const floor = lowest - 0.15 * (highest - lowest || 1);
  // Forks of nearly one height would fall on one line, so two thirds of the width go to their order.
  const forks = 2 * leaves - 1 - firstFork;
  const x = (height, rank) => 4 + (32 * (highest - height)) / (highest - floor) + (64 * (rank + 0.5)) / (forks + 1);
  const forksAboveCut = Math.min(forks, groups ? groups - 1 : merges.filter((merge) => merge[2] > cut).length);
  const style = (node) => (hue(node) === undefined ? "" : hueStyle(hue(node)));
  const labels = [];
  const paths = [];

  function place(node) {
    if (node < firstFork) {
      labels.push(el("li", { style: style(node) }, label(node)));
      return [100, (labels.length - 0.5) * TREE_ROW_HEIGHT];
    }
    const children = merges[node - leaves].slice(0, 2);
    const ends = children.map(place);
    const fork = [x(heightOf(node), 2 * leaves - 2 - node), (ends[0][1] + ends[1][1]) / 2];
    ends.forEach(([endX, endY], side) => {
      paths.push(el("path", { d: `M${fork}V${endY}`, style: style(node) }));
      paths.push(el("path", { d: `M${fork[0]},${endY}H${endX}`, style: style(children[side]) }));
    });
    return fork;
  }

  const root = place(2 * leaves - 2);
  const height = labels.length * TREE_ROW_HEIGHT;
  const frame = { viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none", height, "aria-hidden": "true" };
  const stem = el("path", { d: `M0,${root[1]}H${root[0]}` });
  const cutLine = el("path", { class: "cut", d: `M${x(cut, forksAboveCut - 0.5)},-2V${height + 2}` });
  const drawing = el("svg", frame, stem, paths, cutLine);
  return el("figure", { class: "tree" }, drawing, el("ul", {}, labels), el("figcaption", {}, caption));
}
