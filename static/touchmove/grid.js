// The players grid by keyboard: arrows move in a column, Enter leads from the search to the list, Escape leads back.

const search = document.getElementById("search");
let wantsList = false;
const STOPS = "button, a[id], [type=checkbox]";

function neighbour(cell, step) {
  for (let row = cell.closest("tbody")[step]; row; row = row[step]) {
    const stop = row.matches("tbody") && row.rows[0].cells[cell.cellIndex]?.querySelector(STOPS);
    if (stop) return stop;
  }
  return null;
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const row = target.closest("#players tbody");
  if (!row) return;
  const step = { ArrowDown: "nextElementSibling", ArrowUp: "previousElementSibling" }[key];
  if (step && !target.closest(".editor")) {
    event.preventDefault();
    neighbour(target.closest("td"), step)?.focus();
  }
  if (key !== "Escape") return;
  const close = row.querySelector("[data-close]");
  if (close) return close.click();
  event.preventDefault(); // Or it would empty the search that has just got the focus.
  search.focus();
  search.select();
});

// Only once the list has arrived, so that the focus is on the player who was typed.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (target.id === "players" && wantsList) {
    wantsList = false;
    const first = target.querySelector("tbody");
    (first?.querySelector(".of-present button") ?? first?.querySelector(".of-paid button"))?.focus();
  }
  if (detail.requestConfig?.verb === "get") target.closest("tbody")?.querySelector(".editor :is(select, button)")?.focus();
});

// So that a reload, the Back button and an action on selected players keep the filters and the order.
search?.form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful) return;
  const address = new URL(detail.xhr.responseURL);
  address.search = new URLSearchParams([...address.searchParams].filter(([, value]) => value));
  history.replaceState(null, "", address);
});
search?.form.addEventListener("submit", () => (wantsList = true));
search?.form.addEventListener("input", () => (wantsList = false));

document.addEventListener("click", ({ target }) => {
  if (!("selectAll" in target.dataset)) return;
  const boxes = [...document.querySelectorAll("#players .pick [type=checkbox]")];
  const checked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = checked;
});
