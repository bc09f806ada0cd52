// Filters, the ranked list, and the address: #name opens a function, and #?group=math filters the heat map.
const form = byId("filter-form");
const tasksAtOnce = 25;

const filters = {
  search: (fn, text) => (text.toLowerCase().match(/[^\s,]+/g) ?? [""]).some((word) =>
    fn.names.some((name) => name.includes(word)) || fn.rules.includes(word)),
  group: (fn, group) => fn.group === group,
  status: (fn, status) => fn.status === status,
  severity: (fn, severity) => fn.counts[data.severities.indexOf(severity)] > 0,
  dimension: (fn, id) => !["covered", "n/a"].includes(fn.cells[data.dimensions.findIndex((dimension) => dimension.id === id)]),
  release: (fn, release) => fn.inReleases[data.releases.indexOf(release)] !== false,
};
let reversed = false;

function offer(name, values, labels = values) {
  form.elements[name]?.append(...(name === "sort" ? [] : [new Option("any", "")]), ...values.map((value, i) => new Option(labels[i], value)));
}

const chosen = () => [...new FormData(form)].filter(([name, value]) => value && (name !== "sort" || value !== orders[0].id));

function viewAddress() {
  const query = new URLSearchParams([...chosen(), ...(reversed ? [["reversed", "yes"]] : [])]).toString();
  return query ? "#?" + query : location.href.split("#")[0];
}

function applyFilters() {
  const active = chosen().filter(([name]) => name in filters);
  const kept = data.functions.filter((fn) => active.every(([name, value]) => filters[name](fn, value)));
  showRows(kept, orders.find((order) => order.id === form.elements.sort.value), reversed);
  const all = plural(data.functions.length, "function");
  byId("match-count").textContent = !active.length ? all : kept.length ? `${kept.length} of ${all}` : `None of ${all} matches`;
}

function changeView() {
  applyFilters();
  history.replaceState(null, "", viewAddress());
}

function sortBy(id) {
  reversed = form.elements.sort.value === id && !reversed;
  form.elements.sort.value = id;
  changeView();
}

function setView(query) {
  form.reset();
  reversed = query.has("reversed");
  for (const field of form.querySelectorAll("[name]")) {
    const value = query.get(field.name);
    if (value && (!field.options || [...field.options].some((option) => option.value === value))) field.value = value;
  }
  applyFilters();
}

function followAddress() {
  const fragment = location.hash.slice(1);
  const [encoded, dimensionId] = fragment.split("/");
  // URLSearchParams decodes without throwing on a stray percent sign.
  const fn = functionsByName.get(new URLSearchParams("name=" + encoded.replace(/[+&]/g, encodeURIComponent)).get("name"));
  if (fn) return showFunction(fn, dimensionId);
  if (panel.open) return panel.close();
  if (fragment.startsWith("?")) {
    setView(new URLSearchParams(fragment));
    byId("heat-map").focus({ preventScroll: true });
    byId("heat-map").scrollIntoView();
  }
}

function taskEntry(task) {
  const names = task.functions.map((name) => element("a", { class: "code", href: address(name) }, name));
  const repeats = task.findings.length > 1 ? plural(task.findings.length, "finding") + ", " : "";
  return element("li", {},
    element("p", { class: "task-head" }, ...names, badge(task.severity), element("span", { class: "faint" }, `${repeats}${task.effort} fix`)),
    element("p", {}, task.title), element("p", { class: "faint" }, ...prose(data.findings[task.findings[0]].nextStep)));
}

function showMoreTasks() {
  const list = byId("task-list");
  const entries = data.tasks.slice(list.children.length, list.children.length + tasksAtOnce).map(taskEntry);
  list.append(...entries);
  const left = data.tasks.length - list.children.length;
  Object.assign(byId("more-tasks"), { hidden: !left, textContent: `Show more (${left} left)` });
  return entries;
}

function start() {
  document.documentElement.classList.add("running");
  byId("theme-choice").addEventListener("change", (event) => (document.documentElement.style.colorScheme = event.target.value));
  if (data.hasEngine) {
    showMoreTasks();
    byId("more-tasks").addEventListener("click", () => showMoreTasks()[0].querySelector("a").focus());
  }

  offer("group", [...new Set(data.functions.map((fn) => fn.group))].sort());
  offer("status", statuses);
  offer("severity", data.severities);
  offer("dimension", data.dimensions.map(({ id }) => id), data.dimensions.map(({ group, label }) => `${group}: ${label}`));
  offer("release", data.releases);
  offer("sort", orders.map(({ id }) => id), orders.map(({ title }) => title));
  drawGrid(sortBy);
  applyFilters();

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    reversed &&= event.target.name !== "sort";
    changeView();
  });
  byId("clear-filters").addEventListener("click", () => {
    setView(new URLSearchParams());
    history.replaceState(null, "", viewAddress());
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || panel.open || event.target.matches("input")) return;
    event.preventDefault();
    form.elements.search.focus();
  });
  panel.addEventListener("click", (event) => event.target === panel && event.offsetX < 0 && panel.close());
  panel.addEventListener("close", () => panel.open || history.replaceState(null, "", viewAddress()));
  // A link to the address that is already shown fires no hashchange.
  document.addEventListener("click", (event) => {
    if (!event.defaultPrevented && event.target.closest("main a")?.href === location.href) followAddress();
  });
  window.addEventListener("hashchange", followAddress);
  followAddress();
}
