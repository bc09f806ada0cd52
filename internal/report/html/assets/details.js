// The panel that shows one function, with the evidence behind each cell.
const panel = byId("function-details");
const sources = data.hasEngine ? ["Spark tests it", "End-to-end test", "Unit test"] : ["Spark tests it"];
const gapWords = { yes: ["bad", "gap"], no: ["good", "covered"] };

function answerEntry(title, answer) {
  return [element("dt", {}, title), element("dd", {},
    element("span", { class: answer.state === "yes" ? "good" : "" }, answer.state),
    element("span", { class: "faint" }, answer.count ? ` (${plural(answer.count, "call")}) ` : " ", ...line(answer.reason), " "),
    ...line(answer.at))];
}

function checkEntry([variant, ...positions]) {
  const answers = positions.map((position) => data.answers[position]);
  const [style, word] = gapWords[answers[3].state] ?? ["faint", answers[3].state];
  const heading = data.lines[variant].length
    ? [element("p", {}, element("span", { class: "strong" }, ...line(variant)), data.hasEngine ? element("span", { class: style }, word) : "")]
    : [];
  return element("div", { class: "check" }, ...heading, element("dl", {}, ...sources.flatMap((title, i) => answerEntry(title, answers[i]))));
}

function checksOf(fn, column) {
  const checks = fn.checks[column];
  if (!checks) {
    const reason = fn.cells[column] === "n/a" ? "does not have this function" : "may have this function, but its registry was not read";
    return element("p", { class: "checks" }, `The baseline release of Spark ${reason}.`);
  }
  // A dimension that does not apply, or not surely, has one reason for all its answers.
  const [, ...answers] = checks[0];
  const first = data.answers[answers[0]];
  if (answers.every((answer) => answer === answers[0]) && data.lines[first.reason].length) {
    return element("p", { class: "checks" }, element("span", { class: "strong" }, markOf(fn, column).label), ": ", ...line(first.reason));
  }
  const lacking = isAbsent(fn) ? [element("p", { class: "check" }, "The engine does not have the function, so every check is a gap.")] : [];
  return element("div", { class: "checks" }, ...lacking, ...checks.map(checkEntry));
}

function dimensionEntries(fn) {
  return data.dimensions.flatMap((dimension, column) => {
    const mark = markOf(fn, column);
    const entry = element("details", { "data-dimension": dimension.id },
      element("summary", {}, swatch(mark), dimension.label, element("span", { class: "faint" }, mark.label)), checksOf(fn, column));
    return startsFamily(column) ? [element("h4", {}, dimension.group), entry] : entry;
  });
}

function findingEntry(position) {
  const finding = data.findings[position];
  return element("div", { class: "entry" },
    element("p", {}, badge(finding.severity), " ", element("span", { class: "code faint" }, finding.rule)),
    element("p", {}, ...prose(finding.message)), ...paragraphs(finding.evidence, "evidence"),
    element("p", {}, element("span", { class: "strong" }, "Next: "), ...prose(finding.nextStep)));
}

function factsTable(facts) {
  const rows = facts.map(([label, ...cells]) =>
    element("tr", {}, element("th", { scope: "row" }, ...line(label)), ...cells.map((id) => element("td", {}, ...line(id)))));
  return element("table", {}, element("tbody", {}, ...rows));
}

function showFunction(fn, dimensionId) {
  const section = (title, blocks) => (blocks?.length ? [element("h3", {}, title), ...blocks] : []);
  const close = element("button", { type: "button", autofocus: "" }, "Close");
  close.addEventListener("click", () => panel.close());
  const releases = data.releases.flatMap((name, i) => (fn.inReleases[i] === false ? [] : fn.inReleases[i] ? name : `${name} (unestablished)`));
  const summary = [`Group: ${fn.group}.`, `In Spark ${releases.join(", ")}.`];
  if (fn.aliases) summary.push(`Also named ${fn.aliases.join(", ")}.`);
  panel.replaceChildren(
    element("header", {},
      element("div", {},
        element("h2", { id: "details-title" }, element("a", { class: "code", href: address(fn.name) }, fn.name)), ...paragraphs([fn.verdict])),
      close),
    element("div", { class: "body" },
      ...paragraphs(fn.about), element("p", {}, summary.join(" ")),
      ...section("Findings", fn.findings.map(findingEntry)),
      ...section("Dimensions", dimensionEntries(fn)),
      ...section("What Spark does", fn.facts && [factsTable(fn.facts)]),
      ...section("Differences between releases", fn.changes?.map(([summary, ...evidence]) =>
        element("div", { class: "entry" }, ...paragraphs([summary]), ...paragraphs(evidence, "evidence"))))));
  if (!panel.open) panel.showModal();
  panel.scrollTop = 0;
  const entry = [...panel.querySelectorAll("details")].find((details) => details.dataset.dimension === dimensionId);
  if (entry) {
    entry.open = true;
    entry.scrollIntoView();
  }
  (entry?.firstChild ?? close).focus({ preventScroll: true });
}
