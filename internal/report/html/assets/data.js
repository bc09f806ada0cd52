// The page's data, and the one way in which it reaches the document: as text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("matrix-data").textContent);

function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const name in attributes) node.setAttribute(name, attributes[name]);
  node.append(...children);
  return node;
}

function line(id) {
  return data.lines[id].map(([text, style, file, fragment]) =>
    file === undefined
      ? element("span", { class: style }, text)
      : element("a", { class: style, href: data.files[file] + (fragment && "#" + fragment), target: "_blank", rel: "noreferrer" }, text));
}

// The rules' texts set code off with backticks.
function prose(id) {
  const text = data.lines[id].map(([part]) => part).join("");
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? element("span", { class: "code" }, part) : part));
}

function paragraphs(ids, style = "") {
  return ids.filter((id) => data.lines[id].length).map((id) => element("p", { class: style }, ...line(id)));
}

const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const badge = (severity) => element("span", { class: `badge ${severity}` }, severity);

// A function's address is #name, and a cell's #name/dimension.
const address = (name, dimension) => "#" + encodeURIComponent(name) + (dimension ? "/" + dimension.id : "");

const marks = {
  covered: { style: "covered", glyph: "✓", label: "covered" },
  partial: { style: "partial", glyph: "◐", label: "partly covered" },
  gap: { style: "gap", glyph: "✕", label: data.hasEngine ? "gap" : "not tested by Spark" },
  unestablished: { style: "unestablished", glyph: "?", label: "unestablished" },
  absent: { style: "absent", glyph: "–", label: "not in the engine" },
  "n/a": { style: "inapplicable", glyph: "·", label: "not applicable" },
};

const startsFamily = (column) => data.dimensions[column].group !== data.dimensions[column - 1]?.group;
const isAbsent = (fn) => fn.status === "missing" || fn.status === "stub";
const markOf = (fn, column) => marks[fn.cells[column] === "gap" && isAbsent(fn) ? "absent" : fn.cells[column]];
const swatch = (mark) => element("span", { class: `mark ${mark.style}`, "aria-hidden": "true" }, mark.glyph);

const functionsByName = new Map(data.functions.map((fn) => [fn.name, fn]));
for (const fn of data.functions) {
  const findings = fn.findings.map((position) => data.findings[position]);
  fn.counts = data.severities.map((severity) => findings.filter((finding) => finding.severity === severity).length);
  fn.names = [fn.name, ...(fn.aliases ?? [])];
  fn.rules = findings.map((finding) => finding.rule);
}
data.tasks.forEach((task, rank) => task.functions.forEach((name) => (functionsByName.get(name).rank ??= rank)));
