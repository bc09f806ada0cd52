// The heat map: its columns, their order, and moving through it by keyboard.
const grid = byId("heat-grid");
const statuses = ["implemented", "fallthrough", "stub", "missing", "unestablished"];
const worstFirst = [marks.gap, marks.partial, marks.unestablished, marks.absent, marks.covered, marks["n/a"]];

const textCell = (style, text) => element("td", { class: style }, text);

function findingsCell(fn) {
  const words = [];
  const cell = element("td", { class: "findings" });
  data.severities.forEach((severity, i) => {
    if (!fn.counts[i]) return;
    words.push(plural(fn.counts[i], severity));
    cell.append(element("span", { class: severity }, fn.counts[i] + severity[0].toUpperCase()));
  });
  if (fn.incomplete) words.push("the audit is incomplete");
  cell.append(fn.incomplete ? "?" : words.length ? "" : "0");
  cell.title = cell.ariaLabel = words.join(", ") || "no findings";
  return cell;
}

function dimensionColumn(dimension, column) {
  const edge = startsFamily(column) ? " family-start" : "";
  const cells = new Map(Object.values(marks).map((mark) =>
    [mark, element("td", { class: `mark ${mark.style}${edge}`, "aria-label": mark.label }, mark.glyph)]));
  return {
    id: dimension.id, title: dimension.label, style: "dimension" + edge, dimension,
    key: (fn) => [worstFirst.indexOf(markOf(fn, column))],
    cell: (fn) => cells.get(markOf(fn, column)).cloneNode(true),
  };
}

// A column's key sorts the most telling rows first.
const columns = [
  {
    id: "name", title: "Function", key: (fn) => [fn.name],
    cell: (fn) => element("th", { scope: "row", class: "name", title: fn.name }, element("a", { href: address(fn.name), tabindex: -1 }, fn.name)),
  },
  { id: "group", title: "Group", key: (fn) => [fn.group], cell: (fn) => textCell("group", fn.group) },
  ...(data.hasEngine ? [
    { id: "status", title: "Status", key: (fn) => [statuses.indexOf(fn.status)], cell: (fn) => textCell(`status ${fn.status}`, fn.status) },
    { id: "tests", title: "Tests", key: (fn) => [fn.tests === "?" ? 1 : -parseInt(fn.tests, 10)], cell: (fn) => textCell("tests", fn.tests) },
    { id: "findings", title: "Findings", key: (fn) => fn.counts.map((count) => -count), cell: findingsCell },
  ] : []),
  ...(data.peers ?? []).map((name, i) => (
    { id: `peer-${i}`, title: name, key: (fn) => [fn.peers[i]], cell: (fn) => textCell("status", fn.peers[i]) })),
  ...data.dimensions.map(dimensionColumn),
  { id: "releases", title: "Spark", key: (fn) => fn.inReleases.map(Number), cell: (fn) => textCell("releases", fn.releasesText) },
  ...(data.functions.some((fn) => fn.review) ? [{
    id: "review", title: "Review", key: (fn) => [fn.review ? Number(!fn.review.startsWith("stale")) : 2],
    cell: (fn) => textCell(fn.review?.startsWith("stale") ? "caution" : "good", fn.review ?? ""),
  }] : []),
];
const orders = [...(data.hasEngine ? [{ id: "priority", title: "Priority", key: (fn) => [fn.rank ?? Infinity] }] : []), ...columns];

function familyHeadings() {
  const headings = [];
  columns.forEach((column, i) => {
    const family = column.dimension?.group;
    if (family && family === columns[i - 1].dimension?.group) headings.at(-1).colSpan++;
    else headings.push(element("th", { class: family ? "family-start" : column.id }, element("span", {}, family ?? "")));
  });
  return element("tr", { class: "families", "aria-hidden": "true" }, ...headings);
}

function drawGrid(sortBy) {
  for (const column of columns) {
    column.heading = element("th", { scope: "col", class: column.style ?? column.id }, element("span", {}, column.title));
    column.heading.addEventListener("click", () => sortBy(column.id));
  }
  const functionsByRow = new Map();
  for (const fn of data.functions) {
    fn.row = element("tr", {}, ...columns.map((column) => column.cell(fn)));
    functionsByRow.set(fn.row, fn);
  }
  const body = element("tbody", {});
  const titles = element("tr", { class: "titles" }, ...columns.map((column) => column.heading));
  grid.append(element("thead", {}, familyHeadings(), titles), body);

  const place = (event) => {
    const cell = event.target.closest("td, th");
    return cell ? { cell, fn: functionsByRow.get(cell.parentElement), dimension: columns[cell.cellIndex].dimension } : {};
  };
  body.addEventListener("mouseover", (event) => {
    const { cell, fn, dimension } = place(event);
    if (dimension) cell.title = `${fn.name}, ${dimension.label}: ${cell.ariaLabel}`;
  });
  body.addEventListener("click", (event) => {
    const { cell, fn, dimension } = place(event);
    if (!cell || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    focusCell(cell);
    location.hash = address(fn.name, dimension);
  });
  grid.addEventListener("keydown", moveInGrid);
  const keys = Object.values(marks).filter((mark) => data.hasEngine || mark !== marks.absent);
  byId("cell-key").append(...keys.map((mark) => element("li", {}, swatch(mark), mark.label)));
}

function showRows(functions, order, reversed) {
  const keys = new Map(functions.map((fn) => [fn, order.key(fn)]));
  const compare = (a, b) => {
    const i = a.findIndex((part, j) => part !== b[j]);
    return i < 0 ? 0 : a[i] < b[i] !== reversed ? -1 : 1;
  };
  const rows = document.createDocumentFragment();
  for (const fn of functions.sort((a, b) => compare(keys.get(a), keys.get(b)))) rows.append(fn.row);
  grid.tBodies[0].replaceChildren(rows);
  for (const column of columns) column.heading.ariaSort = column !== order ? null : reversed ? "descending" : "ascending";
  if (!tabStop?.isConnected) setTabStop(columns[0].heading);
}

// The grid is one stop for the Tab key, at the cell that last had the focus.
let tabStop;

function setTabStop(cell) {
  tabStop?.removeAttribute("tabindex");
  tabStop = cell;
  cell.tabIndex = 0;
}

function focusCell(cell) {
  setTabStop(cell);
  cell.focus();
}

function moveInGrid(event) {
  if (event.altKey) return;
  if (event.key === "Enter" || event.key === " ") {
    event.preventDefault();
    tabStop.click();
    return;
  }
  const far = event.ctrlKey ? Infinity : 0;
  const step = {
    ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-15, 0], PageDown: [15, 0], Home: [-far, -Infinity], End: [far, Infinity],
  }[event.key];
  if (!step) return;
  event.preventDefault();
  const clamp = (items, position, least) => items[Math.max(least, Math.min(items.length - 1, position))];
  const visible = (row) => [...row.cells].filter((cell) => cell.offsetParent);
  const row = clamp(grid.rows, tabStop.parentElement.rowIndex + step[0], 1);
  focusCell(clamp(visible(row), visible(tabStop.parentElement).indexOf(tabStop) + step[1], 0));
}
