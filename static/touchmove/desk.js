// The results desk: one key or one tap for each result. It is drawn here, so that it needs no connection.

import { changes, enqueue, useToken, waiting } from "./unsent.js";

const POLL = 4000;
const NUMBER_PAUSE = 1500;
const KEYS = { w: "1-0", d: "1/2-1/2", "=": "1/2-1/2", b: "0-1", "+": "+/-", "-": "-/+", x: "-/-", a: "adjourned", delete: "" };

const byId = (id) => document.getElementById(id);
const desk = JSON.parse(byId("desk-data").textContent);
const [list, openOnly, verifying, dialog] = ["desk", "open-only", "verifying", "other-results"].map(byId);
const results = new Map(desk.results.map(([value, notation, label]) => [value, { notation, label }]));
const games = new Map(desk.games.map((game) => [game.id, game]));
const undoable = [];
let current;
let typed = { digits: "", at: 0 };

const notation = (result) => results.get(result).notation || "–";
const isOpen = (result) => result === "" || result === "adjourned";

function stateOf(board, queue = waiting()) {
  const game = games.get(board.id);
  const own = queue.filter((entry) => entry.game === board.id && !entry.problem);
  const unsent = own.findLast((entry) => !entry.verifies);
  const result = unsent ? unsent.result : game.result;
  const isDisputed = game.disputed_by__name !== null && !unsent;
  const isLocked = desk.isPast && !isOpen(game.result);
  const toVerify = !isOpen(result) && !isDisputed && !isLocked && !game.is_verified && !own.at(-1)?.verifies;
  const isHidden = verifying.checked && toVerify;
  return { game, result, isDisputed, isLocked, isHidden, isUnsent: own.length > 0, isDue: verifying.checked ? toVerify : isOpen(result) || isDisputed };
}

function build(board) {
  const row = byId("board-template").content.firstElementChild.cloneNode(true);
  row.id = `board-${board.number}`;
  Object.assign(row.querySelector(".board"), { textContent: board.number, href: `boards/${board.number}/` });
  for (const colour of ["white", "black"]) {
    row.querySelectorAll(`.${colour} > span`).forEach((part, index) => (part.textContent = board[colour][index]));
  }
  for (const button of row.querySelectorAll("button")) button.ariaLabel = `${list.dataset.board} ${board.number}: ${button.title}`;
  Object.assign(row.querySelector(".correct"), { href: `${desk.gameUrl}${board.id}/` });
  row.addEventListener("click", ({ target }) => {
    select(board, false);
    if (target.matches("[value]")) enter(board, target.value);
    else if (target.matches(".more")) showOthers(board);
  });
  board.row = row;
  return row;
}

function draw(board, queue) {
  const state = stateOf(board, queue);
  const isFiltered = openOnly.checked && !state.isDue && board !== current;
  const look = JSON.stringify([state, isFiltered]);
  if (look === board.look) return state;
  board.look = look;
  const { row } = board;
  const { game, result } = state;
  const show = (selector, isShown) => Object.assign(row.querySelector(selector), { hidden: !isShown });
  row.hidden = isFiltered;
  row.classList.toggle("unsent", state.isUnsent);
  const buttons = [...row.querySelectorAll("[value]")];
  for (const button of buttons) button.ariaPressed = button.value === result && !state.isHidden;
  const isRare = result !== "" && !state.isHidden && !buttons.some((button) => button.value === result);
  Object.assign(row.querySelector(".more"), { ariaPressed: isRare, textContent: isRare ? notation(result) : list.dataset.more });
  show(".keys", !state.isLocked);
  row.querySelector(".shown").textContent = results.get(result).notation;
  row.querySelector(".shown").classList.toggle("print-only", !state.isLocked);
  show(".correct", state.isLocked && desk.mayCorrect);
  show(".is-unsent", state.isUnsent);
  show(".is-verified", game.is_verified && !state.isUnsent);
  show(".for-rating", game.rating_result).querySelector("b").textContent = notation(game.rating_result);
  const parts = [notation(game.result), game.disputed_by__name, notation(game.disputed_result)];
  show(".dispute", state.isDisputed).querySelectorAll("b").forEach((part, index) => (part.textContent = parts[index]));
  return state;
}

function drawAll() {
  const queue = waiting();
  const states = desk.boards.map((board) => draw(board, queue));
  const due = states.filter((state) => (verifying.checked ? state.isDue : state.result === "" || state.isDisputed)).length;
  const isComplete = !due && !states.some((state) => state.isUnsent);
  byId("to-come").hidden = isComplete;
  byId("to-come").querySelector("b").textContent = due;
  byId("all-in").hidden = !isComplete;
}

function select(board, scroll = true) {
  current?.row.removeAttribute("aria-current");
  current = board;
  board.row.ariaCurrent = "true";
  drawAll();
  if (scroll) board.row.scrollIntoView({ block: "nearest" });
}

function enter(board, result, isUndo = false) {
  const state = stateOf(board);
  if (state.isLocked || (state.isHidden && isOpen(result))) return;
  const verifies = state.isHidden && !isUndo;
  if (!verifies && !isUndo) undoable.push({ board, result: state.result, entered: result });
  byId("undo").disabled = !undoable.length;
  const label = `${desk.label}, ${board.white[1]} – ${board.black[1]}: ${notation(result)}.`;
  enqueue({ game: board.id, url: `${desk.gameUrl}${board.id}/result/`, seenVersion: state.game.version, result, verifies, label });
}

function undo() {
  const last = undoable.pop();
  if (!last) return;
  // What a colleague has entered since is not ours to undo.
  const { result, isDisputed } = stateOf(last.board);
  if (result === last.entered && !isDisputed) enter(last.board, last.result, true);
  byId("undo").disabled = !undoable.length;
  select(last.board);
}

function move(step, wanted) {
  const at = desk.boards.indexOf(current);
  const queue = waiting();
  const around = [...desk.boards.slice(at + 1), ...desk.boards.slice(0, at)];
  select((step > 0 ? around : around.reverse()).find((board) => wanted(board, queue)) ?? current);
}

function jump(digit) {
  const find = (digits) => desk.boards.find((board) => board.number === Number(digits));
  const digits = (performance.now() - typed.at < NUMBER_PAUSE ? typed.digits : "") + digit;
  typed = { digits, at: performance.now() };
  // After a number that is no board's, the next result must not land on some other board.
  list.classList.toggle("lost", !find(digits));
  if (find(digits)) select(find(digits));
}

function showOthers(board) {
  dialog.querySelector("h3").textContent = `${board.number}. ${board.white[1]} – ${board.black[1]}`;
  dialog.returnValue = "cancel";
  dialog.onclose = () => results.has(dialog.returnValue) && enter(board, dialog.returnValue);
  dialog.showModal();
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isUndo = key === "z" && (event.ctrlKey || event.metaKey);
  if (event.target.matches("textarea, select, input:not([type=checkbox])") || dialog.open || !current) return;
  if (!isUndo && (event.ctrlKey || event.metaKey || event.altKey || (event.repeat && key in KEYS))) return;
  if (/^\d$/.test(key)) return jump(key);
  if (isUndo || key === "u") undo();
  else if (key === "arrowdown" || key === "arrowup") move(key === "arrowdown" ? 1 : -1, (board) => !board.row.hidden);
  else if (key === "m") showOthers(current);
  else if (!(key in KEYS)) return;
  else if (!list.classList.contains("lost")) {
    enter(current, KEYS[key]);
    if (KEYS[key]) move(1, (board, queue) => stateOf(board, queue).isDue);
  }
  if (!(key in KEYS)) list.classList.remove("lost");
  typed = { digits: "", at: 0 };
  event.preventDefault();
});

// The keys enter a result on the marked board, so the mark follows Tab. A click moves it by itself.
list.addEventListener("keyup", ({ key, target }) => {
  const board = key === "Tab" && desk.boards.find(({ row }) => row.contains(target));
  if (!board) return;
  list.classList.remove("lost");
  select(board, false);
});

function learn(game) {
  // An answer that was overtaken on the way is older than what we have.
  if (games.get(game.id)?.version <= game.version) games.set(game.id, game);
}

async function poll() {
  try {
    const response = await fetch(desk.stateUrl, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(2 * POLL) });
    const state = await response.json();
    useToken(state.token);
    if (state.games.length !== games.size || state.games.some((game) => !games.has(game.id))) location.reload();
    state.games.forEach(learn);
    drawAll();
  } catch {
    // Without a connection the desk goes on with what it has.
  }
  setTimeout(poll, POLL);
}

changes.addEventListener("change", ({ detail }) => {
  if (detail) learn(detail);
  drawAll();
});
const firstDue = () => desk.boards.find((board) => stateOf(board).isDue) ?? desk.boards[0];
for (const box of [openOnly, verifying]) box.addEventListener("change", () => select(firstDue()));
list.addEventListener("click", () => list.classList.remove("lost"));
byId("undo").addEventListener("click", undo);
list.append(...desk.boards.map(build));
const asked = desk.boards.find((board) => location.hash === `#board-${board.number}`);
if (desk.boards.length) select(asked ?? firstDue(), Boolean(asked));
setTimeout(poll, POLL);
