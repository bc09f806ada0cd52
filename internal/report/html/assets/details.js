// The panel that shows one function, with the evidence behind each cell.
const panel = byId("function-details");
const answerColumns = data.hasEngine ? ["Spark tests it", "End-to-end", "Unit", "Gap"] : ["Spark tests it"];

function answerCell(position, column) {
  const answer = data.answers[position];
  const styles = column === "Gap" ? { yes: "bad", no: "good" } : { yes: "good" };
  return element("td", { "data-column": column },
    element("span", { class: styles[answer.state] ?? "" }, answer.state),
    element("span", { class: "faint" }, answer.count ? ` (${plural(answer.count, "call")})` : ""),
    ...paragraphs([answer.reason], "faint"), ...paragraphs([answer.at]));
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
  const named = checks.some(([variant]) => data.lines[variant].length);
  const titles = [...(named ? ["For"] : []), ...answerColumns].map((title) => element("th", { scope: "col" }, title));
  const rows = checks.map(([variant, ...cells]) => element("tr", {},
    ...(named ? [element("th", { scope: "row" }, ...line(variant))] : []),
    ...answerColumns.map((title, i) => answerCell(cells[i], title))));
  return element("div", { class: "checks" },
    element("table", {}, element("thead", {}, element("tr", {}, ...titles)), element("tbody", {}, ...rows)));
}

function dimensionEntry(fn, dimension, column) {
  const mark = markOf(fn, column);
  return element("details", { "data-dimension": dimension.id },
    element("summary", {}, swatch(mark), `${dimension.group}: ${dimension.label}`, element("span", { class: "faint" }, mark.label)),
    checksOf(fn, column));
}

function findingEntry(position) {
  const finding = data.findings[position];
  return element("div", { class: "entry" },
    element("p", {}, badge(finding.severity), " ", element("span", { class: "code faint" }, finding.rule)),
    ...paragraphs([finding.message]), ...paragraphs(finding.evidence, "evidence"),
    element("p", {}, element("span", { class: "strong" }, "Next: "), ...line(finding.nextStep)));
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
  if (data.hasEngine) summary.push(`Review: ${fn.review ?? "none recorded"}.`);
  panel.replaceChildren(
    element("header", {},
      element("div", {},
        element("h2", { id: "details-title" }, element("a", { class: "code", href: address(fn.name) }, fn.name)), ...paragraphs([fn.verdict])),
      close),
    element("div", { class: "body" },
      ...paragraphs(fn.about), element("p", {}, summary.join(" ")),
      ...section("Findings", fn.findings.map(findingEntry)),
      ...section("Dimensions", data.dimensions.map((dimension, column) => dimensionEntry(fn, dimension, column))),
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
