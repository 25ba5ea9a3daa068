// The results desk: one key or one tap for each result. It is drawn here, so that it needs no connection.

import { askToReplace, fill } from "./replacing.js";
import { boardsOfMatch, decidedBoards, drawMatches, withoutBoards } from "./running_scores.js";
import { Typing } from "./typing.js";
import { changes, enqueue, useToken, waiting } from "./unsent.js";

const POLL = 4000;
const QUIET = 6000; // Without a key or a tap for this long, the user is not in the middle of the slips.

const byId = (id) => document.getElementById(id);
const desk = JSON.parse(byId("desk-data").textContent);
const [list, openOnly, verifying, dialog] = ["desk", "open-only", "verifying", "other-results"].map(byId);
const [typed, note] = ["typed", "typed-note"].map(byId);
const boards = new Map(desk.boards.map((board) => [board.number, board]));
const results = new Map(desk.results.map(([value, notation, label]) => [value, { notation, label }]));
const games = new Map(desk.games.map((game) => [game.id, game]));
// The version of each game that the user knows of. What a poll brings may be off the screen, so it does not count.
const known = new Map(desk.games.map((game) => [game.id, game.version]));
const undoable = [];
let openEarlier = desk.open_earlier;
let openElsewhere = desk.open_elsewhere;
let current;
let lastTouched = -QUIET;

const notation = (result) => results.get(result).notation || "–";
const dayOf = (iso) => new Date(iso).toLocaleDateString(document.documentElement.lang, { day: "numeric", month: "short", timeZone: "UTC" });
const isOpen = (result) => result === "" || result === "adjourned";

function stateOf(board, queue = waiting()) {
  const game = games.get(board.id);
  const own = queue.filter((entry) => entry.game === board.id && !entry.problem);
  const unsent = own.findLast((entry) => !entry.verifies);
  const result = unsent ? unsent.result : game.result;
  const isDisputed = game.disputed_by__name !== null && !unsent;
  const isLocked = game.is_locked;
  const toVerify = !isOpen(result) && !isDisputed && !isLocked && !game.is_verified && !own.at(-1)?.verifies;
  const isHidden = verifying.checked && toVerify;
  return { game, result, isDisputed, isLocked, isHidden, isUnsent: own.length > 0, isEntered: Boolean(unsent), isDue: verifying.checked ? toVerify : isOpen(result) || isDisputed };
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
  row.querySelector(".postpone").href = `${desk.gameUrl}${board.id}/#postpone`;
  row.addEventListener("click", ({ target, detail }) => {
    lookAt(board, false);
    if (detail && !target.closest("a") && getSelection().type !== "Range") focusTyping();
    if (target.matches("[value]")) enter(board, target.value);
    else if (target.matches(".more")) showOthers(board);
  });
  board.row = row;
  return row;
}

function draw(board, queue) {
  const state = stateOf(board, queue);
  state.isFiltered = openOnly.checked && !state.isDue && board !== current;
  const look = JSON.stringify(state);
  if (look === board.look) return state;
  board.look = look;
  const { row } = board;
  const { game, result } = state;
  const show = (selector, isShown) => Object.assign(row.querySelector(selector), { hidden: !isShown });
  row.hidden = state.isFiltered;
  row.classList.toggle("unsent", state.isUnsent);
  const buttons = [...row.querySelectorAll("[value]")];
  for (const button of buttons) button.ariaPressed = button.value === result && !state.isHidden;
  const isRare = result !== "" && !state.isHidden && !buttons.some((button) => button.value === result);
  Object.assign(row.querySelector(".more"), { ariaPressed: isRare, textContent: isRare ? notation(result) : list.dataset.more });
  show(".keys", !state.isLocked);
  row.querySelector(".shown").textContent = results.get(result).notation;
  row.querySelector(".shown").classList.toggle("print-only", !state.isLocked);
  show(".correct", state.isLocked && desk.mayCorrect);
  // It keeps its room, so that no row moves under a finger.
  show(".postpone", desk.mayCorrect && !state.isLocked).classList.toggle("invisible", !isOpen(result));
  show(".postponed", isOpen(result) && game.played_on).querySelector("b").textContent = game.played_on && dayOf(game.played_on);
  show(".reversed", game.colours_reversed);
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
  const byNumber = new Map(desk.boards.map((board, at) => [board.number, states[at]]));
  drawMatches(desk, (number) => byNumber.get(number), openOnly.checked);
  const decided = decidedBoards(desk);
  const isWanted = ([number, state]) => (verifying.checked ? state.isDue : (state.result === "" && !decided.has(number)) || state.isDisputed);
  const due = [...byNumber].filter(isWanted).length + withoutBoards(desk);
  const isComplete = !due && !states.some((state) => state.isUnsent);
  byId("to-come").hidden = isComplete;
  byId("to-come").querySelector("b").textContent = due;
  const leftOpen = openEarlier + states.filter((state) => isOpen(state.result)).length;
  byId("round-done").hidden = !isComplete;
  for (const part of document.querySelectorAll("#all-in, #to-report")) part.hidden = !isComplete || leftOpen > 0;
  byId("left-open").hidden = !leftOpen;
  byId("left-open").querySelector("b").textContent = leftOpen;
  drawOpenGames(states);
}

// The list "Postponed and unfinished games" comes with the page, and loses each game that gets its result.
function drawOpenGames(states) {
  const section = byId("open-games");
  if (!section) return;
  const open = new Set([...openElsewhere, ...states.filter((state) => isOpen(state.result)).map((state) => state.game.id)]);
  const rows = [...section.querySelectorAll("[data-game]")];
  for (const row of rows) row.hidden = !open.has(Number(row.dataset.game));
  section.hidden = rows.every((row) => row.hidden);
}

function select(board, scroll = true) {
  current?.row.removeAttribute("aria-current");
  current = board;
  board.row.ariaCurrent = "true";
  drawAll();
  if (scroll) board.row.scrollIntoView({ block: "nearest" });
}

// Choosing a board by eye shows its two results, if it has them. Typing its number does not.
function lookAt(board, scroll = true) {
  if (stateOf(board).isDisputed) known.set(board.id, games.get(board.id).version);
  list.classList.remove("lost");
  typing.clear();
  select(board, scroll);
}

function needsQuestion({ game, isDisputed, isEntered }, result) {
  const isKnown = known.get(game.id) === game.version;
  if (isDisputed) return !isKnown;
  if (isEntered || isOpen(game.result) || result === game.result) return false;
  return game.is_verified || game.entered_by !== desk.user || !isKnown;
}

function ask(board, { game, isDisputed }, result) {
  const facts = [game.entered_by === null ? "stands" : "entered"];
  if (game.is_verified) facts.push("verified");
  if (isDisputed) facts.push("disputed");
  facts.push(result ? "replace" : "clear");
  return askToReplace(facts, {
    board: `${board.number}. ${board.white[1]} – ${board.black[1]}`,
    name: game.entered_by__name,
    before: notation(game.result),
    other: game.disputed_by__name,
    second: notation(game.disputed_result),
    after: notation(result),
  });
}

// `then` runs once the result is entered: at once, unless the user has to be asked first.
async function enter(board, result, { isUndo = false, amends = false, then } = {}) {
  const state = stateOf(board);
  if (state.isLocked) return say("locked", { board: board.number });
  if (state.isHidden && isOpen(result)) return;
  const verifies = state.isHidden && !isUndo;
  const asks = !verifies && needsQuestion(state, result);
  if (asks) {
    select(board);
    const agrees = await ask(board, state, result);
    typing.clear();
    if (!agrees) return;
  }
  if (amends && undoable.at(-1)?.board === board) undoable.at(-1).entered = result;
  else if (!verifies && !isUndo) undoable.push({ board, result: state.result, entered: result });
  byId("undo").disabled = !undoable.length;
  enqueue({
    game: board.id,
    url: `${desk.gameUrl}${board.id}/result/`,
    seenVersion: state.game.version,
    result,
    verifies,
    confirmed: asks || state.isDisputed,
    label: `${desk.label}, ${board.white[1]} – ${board.black[1]}: ${notation(result)}.`,
  });
  then?.();
}

function undo() {
  const last = undoable.pop();
  if (!last) return;
  // What a colleague has entered since is not ours to undo.
  const { result, isDisputed } = stateOf(last.board);
  select(last.board);
  if (result === last.entered && !isDisputed) enter(last.board, last.result, { isUndo: true });
  byId("undo").disabled = !undoable.length;
}

function neighbour(step, wanted) {
  const at = desk.boards.indexOf(current);
  const queue = waiting();
  const around = [...desk.boards.slice(at + 1), ...desk.boards.slice(0, at)];
  return (step > 0 ? around : around.reverse()).find((board) => wanted(board, queue)) ?? current;
}

function showOthers(board) {
  dialog.querySelector("h3").textContent = `${board.number}. ${board.white[1]} – ${board.black[1]}`;
  dialog.returnValue = "cancel";
  dialog.onclose = () => results.has(dialog.returnValue) && enter(board, dialog.returnValue);
  dialog.showModal();
}

function say(name, values = {}) {
  const text = (!typing.text && note.dataset[`${name}Emptied`]) || note.dataset[name];
  note.textContent = name && fill(text, { ...values, result: values.result && notation(values.result) });
  note.classList.toggle("problem", Boolean(name) && name !== "entered");
  typed.value = typing.text;
}

const keys = { "1-0": typed.dataset.white, "1/2-1/2": typed.dataset.draw, "0-1": typed.dataset.black };
const typing = new Typing({ ...desk, keys }, boards.keys(), {
  say,
  takeBack: (number) => !verifying.checked && undoable.at(-1)?.board.number === number && undo(),
  isLocked: (number) => stateOf(boards.get(number)).isLocked,
  chosen: () => (list.classList.contains("lost") ? undefined : current.number),
  choose(number) {
    // After a number that is no board's, the next result must not land on some other board.
    list.classList.toggle("lost", number === undefined);
    if (number !== undefined) select(boards.get(number));
  },
  enter(number, result, amends) {
    this.choose(number);
    const then = () => {
      say("entered", { board: number, result });
      select(neighbour(1, (board, queue) => stateOf(board, queue).isDue));
    };
    enter(current, result, { amends, then });
  },
});

// Only a text field receives a ½ that is pasted, or made with several keys.
const focusTyping = () => typed.focus({ preventScroll: true });

function type(text) {
  for (const character of text) if (!document.querySelector("dialog[open]")) typing.add(character, performance.now());
  typed.value = typing.text;
}

// With Num Lock off, the keypad's 1-0 would arrive as End, the forfeit key and Insert.
function keyOf({ code, key }) {
  return code === "NumpadDecimal" ? "." : (code.match(/^Numpad(\d)$/)?.[1] ?? key.toLowerCase());
}

function command(key) {
  const isChosen = !list.classList.contains("lost");
  typing.clear();
  if (key === "u") undo();
  else if (!isChosen) say("noBoard");
  else if (key === "m") showOthers(current);
  else enter(current, "");
  if (key === "u") list.classList.remove("lost");
}

document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const isElsewhere = event.target !== typed && event.target.matches("textarea, select, input:not([type=checkbox])");
  if (isElsewhere || document.querySelector("dialog[open]") || !current || event.isComposing) return;
  const hasModifier = event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  if (key === "z" && (event.ctrlKey || event.metaKey)) command("u");
  else if (hasModifier) return;
  else if (key === "arrowdown" || key === "arrowup") lookAt(neighbour(key === "arrowup" ? -1 : 1, (board) => !board.row.hidden));
  else if (["u", "m", "delete"].includes(key) && typing.takesCommands(performance.now())) {
    if (key === "u" || !event.repeat) command(key);
  } else if (key === "tab") return typing.clear();
  // With nothing typed, these keys belong to the button or link that has the focus.
  else if (["enter", " ", "escape", "backspace"].includes(key) && !typing.text) return;
  else if (key === "enter") typing.confirm();
  else if (key === "backspace") typing.backspace();
  else if (key === "escape" || key === "delete") typing.cancel();
  else if (key.length > 1) return;
  else if (!event.repeat) {
    if (!list.contains(document.activeElement) || /\d/.test(key)) focusTyping();
    type(key);
  }
  event.preventDefault();
});
typed.addEventListener("input", ({ data, isComposing }) => isComposing || type(data ?? ""));
typed.addEventListener("compositionend", ({ data }) => type(data));

// The keys enter a result on the marked board, so the mark follows Tab. A click moves it by itself.
list.addEventListener("keyup", ({ key, target }) => {
  const board = key === "Tab" && desk.boards.find(({ row }) => row.contains(target));
  if (board) lookAt(board, false);
});

function learn(game) {
  // An answer that was overtaken on the way is older than what we have.
  if (games.get(game.id)?.version <= game.version) games.set(game.id, game);
}

// An assistant follows play to the next round, unless they opened an earlier round on purpose.
function follow(inPlay) {
  const isBehind = !desk.mayCorrect && inPlay > desk.round;
  byId("next-round").hidden = !isBehind;
  const isBusy = typing.text || verifying.checked || document.querySelector("dialog[open]") || performance.now() - lastTouched < QUIET;
  const isSent = !waiting().some((entry) => games.has(entry.game));
  if (isBehind && desk.in_play === desk.round && isSent && !isBusy) location.assign(`../${inPlay}/?followed`);
}

for (const name of ["keydown", "pointerdown"]) addEventListener(name, () => (lastTouched = performance.now()), true);

async function poll() {
  try {
    const response = await fetch(desk.stateUrl, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(2 * POLL) });
    const state = await response.json();
    useToken(state.token);
    if (state.games.length !== games.size || state.games.some((game) => !games.has(game.id)) || state.layout !== desk.layout) location.reload();
    desk.matches = state.matches;
    state.games.forEach(learn);
    openEarlier = state.open_earlier;
    openElsewhere = state.open_elsewhere;
    drawAll();
    follow(state.in_play);
  } catch {
    // Without a connection the desk goes on with what it has.
  }
  setTimeout(poll, POLL);
}

changes.addEventListener("change", ({ detail }) => {
  if (detail) learn(detail);
  if (detail?.entered_by === desk.user && detail.disputed_by__name === null) known.set(detail.id, detail.version);
  drawAll();
});
const firstDue = () => desk.boards.find((board) => stateOf(board).isDue) ?? desk.boards[0];
for (const box of [openOnly, verifying]) box.addEventListener("change", () => lookAt(firstDue()));
byId("undo").addEventListener("click", () => command("u"));
const places = new Map([...list.querySelectorAll("[data-place]")].map((place) => [Number(place.dataset.place), place]));
for (const board of desk.boards) {
  if (places.has(board.number)) places.get(board.number).replaceWith(build(board));
  else list.append(build(board));
}
const ofMatch = boardsOfMatch(desk, location.hash).map((number) => boards.get(number)).filter(Boolean);
const asked = desk.boards.find((board) => location.hash === `#board-${board.number}`) ?? ofMatch.find((board) => stateOf(board).isDue) ?? ofMatch[0];
if (desk.boards.length) select(asked ?? firstDue(), Boolean(asked));
else drawAll();
focusTyping();
setTimeout(poll, POLL);
