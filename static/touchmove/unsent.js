// Results wait on the device until the server has confirmed them. Every page sends what is waiting.

const panel = document.getElementById("unsent");
const PREFIX = `touchmove-${panel.dataset.installation}-unsent:`; // One key each, so that tabs cannot collide.
const RETRY = 3000;
const PATIENCE = 10000;

export const changes = new EventTarget();
let token = document.querySelector("[name=csrfmiddlewaretoken]")?.value;
let isSending = false;
let obstacle = "";

export const useToken = (fresh) => (token = fresh);

export function waiting() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => JSON.parse(localStorage.getItem(key))).sort((a, b) => a.at - b.at);
}

const keep = (entry) => localStorage.setItem(PREFIX + entry.receipt, JSON.stringify(entry));
const forget = (entry) => localStorage.removeItem(PREFIX + entry.receipt);

export function enqueue(entry) {
  const all = waiting();
  keep({
    ...entry,
    receipt: crypto.getRandomValues(new Uint32Array(3)).join("-"),
    replaces: all.filter((each) => each.game === entry.game).map((each) => each.receipt),
    at: Math.max(Date.now(), (all.at(-1)?.at ?? 0) + 1),
  });
  announce();
  send();
}

async function post(entry) {
  const body = new URLSearchParams({
    result: entry.result || "none",
    seen_version: entry.seenVersion,
    receipt: entry.receipt,
    replaces: entry.replaces.join(" "),
    verifies: entry.verifies ? "on" : "",
    confirmed: entry.confirmed ?? "",
  });
  const headers = { "X-CSRFToken": token ?? "", "HX-Request": "true" };
  const response = await fetch(entry.url, { method: "POST", body, headers, signal: AbortSignal.timeout(PATIENCE) });
  if (response.status === 404) return { problem: panel.dataset.gone };
  if (!response.ok) return { delay: panel.dataset[[401, 403].includes(response.status) ? "signedOut" : "offline"] };
  return response.json();
}

// One at a time and in order, so that a correction never overtakes what it corrects.
async function send() {
  if (isSending) return;
  isSending = true;
  const delayed = new Set(); // A board that the server will not take now must not hold up the others.
  try {
    for (let entry; (entry = waiting().find((each) => !each.problem && !delayed.has(each.game))); ) {
      const { game, problem, delay } = await post(entry);
      if (delay) delayed.add(entry.game);
      else if (problem) keep({ ...entry, problem });
      else forget(entry);
      if (delay || !delayed.size) obstacle = delay ?? "";
      announce(game);
    }
  } catch {
    obstacle = panel.dataset.offline;
    announce();
  } finally {
    isSending = false;
  }
}

function announce(game) {
  const shown = waiting().filter((entry) => obstacle || entry.problem);
  panel.hidden = !shown.length;
  panel.querySelector("b").textContent = shown.length;
  panel.querySelector("span").textContent = obstacle;
  panel.querySelector("details").open ||= shown.some((entry) => entry.problem);
  panel.querySelector("ul").replaceChildren(...shown.map(listItem));
  changes.dispatchEvent(new CustomEvent("change", { detail: game }));
}

function listItem(entry) {
  const item = document.createElement("li");
  const discard = Object.assign(document.createElement("button"), { className: "btn btn-sm btn-quiet" });
  discard.textContent = panel.dataset.discard;
  discard.addEventListener("click", () => {
    forget(entry);
    announce();
  });
  item.append(`${entry.label} ${entry.problem ?? ""} `, discard);
  return item;
}

addEventListener("online", send);
addEventListener("storage", () => announce());
setInterval(send, RETRY);
announce();
send();
