// What every page may use: confirmations, printing, copying, dropped files, and word of a request that failed.

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  for (const radio of target.dataset.choose ? target.form.querySelectorAll(`[value=${target.dataset.choose}]`) : []) {
    if (!target.form.elements[radio.name].value) radio.checked = true;
  }
  for (const box of target.dataset.tick ? target.form.querySelectorAll(`[name=${target.dataset.tick}]`) : []) box.checked = true;
  for (const box of target.dataset.untick ? target.form.querySelectorAll(`[name=${target.dataset.untick}]`) : []) box.checked = false;
  if ("print" in target.dataset) print();
  if (!target.dataset.copy) return;
  const input = document.getElementById(target.dataset.copy);
  input.select();
  // The clipboard API exists only over HTTPS and on localhost, and a hall has neither.
  if (navigator.clipboard) await navigator.clipboard.writeText(input.value);
  else document.execCommand("copy");
  target.textContent = target.dataset.copied;
});

// A finding's link leads to its line; the marked columns may be far to the right of it.
addEventListener("hashchange", () =>
  document.querySelector(".file :target mark")?.scrollIntoView({ block: "center", inline: "center" }),
);

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.maxBytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(target.dataset.maxBytes) ? target.form.dataset.tooLarge : "");
});

for (const form of document.querySelectorAll("form.drop")) {
  const input = form.querySelector("input[type=file]");
  form.addEventListener("dragover", (event) => {
    event.preventDefault();
    form.classList.add("over");
  });
  form.addEventListener("dragleave", () => form.classList.remove("over"));
  form.addEventListener("drop", (event) => {
    event.preventDefault();
    form.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
    form.requestSubmit();
  });
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // A poll or a live check simply tries again.
  if (detail.successful || detail.elt.matches("form")) document.getElementById("connection").hidden = Boolean(detail.successful);
});

// While the next page loads, another poll would get the same answer and start loading it again.
document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) {
    elt.addEventListener("htmx:beforeRequest", (event) => event.preventDefault());
  }
});

// A live page replaces its table, and htmx gives the focus back only to what has an ID.
const liveStops = () => [...document.querySelectorAll("#live :is(a[href], button, input, select, summary, [tabindex])")];
let focused;
document.addEventListener("htmx:beforeSwap", () => {
  focused = { place: liveStops().indexOf(document.activeElement), href: document.activeElement.href };
});
document.addEventListener("htmx:afterSwap", () => {
  if (focused.place < 0 || document.activeElement !== document.body) return;
  const stops = liveStops();
  (stops.find(({ href }) => href && href === focused.href) ?? stops[focused.place])?.focus({ preventScroll: true });
});

for (const input of document.querySelectorAll("[data-own-time-zone]")) input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

// A menu closes on Escape, and when the click or the focus goes elsewhere.
const openMenus = () => document.querySelectorAll("details.menu[open]");
for (const type of ["click", "focusin"]) {
  document.addEventListener(type, ({ target }) => openMenus().forEach((menu) => (menu.open = menu.contains(target))));
}
document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? openMenus() : []) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// A row that scrolls sideways starts at the current page, and fades on the side that has more.
for (const row of document.querySelectorAll(".tabs, .one-row")) {
  const current = row.querySelector("[aria-current]")?.getBoundingClientRect();
  if (current) row.scrollLeft = current.left + current.width / 2 - row.getBoundingClientRect().left - row.clientWidth / 2;
  const fade = () => {
    row.classList.toggle("more-before", row.scrollLeft > 4);
    row.classList.toggle("more-after", row.scrollLeft + row.clientWidth < row.scrollWidth - 4);
  };
  row.addEventListener("scroll", fade, { passive: true });
  new ResizeObserver(fade).observe(row);
}
