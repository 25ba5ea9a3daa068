// Turns typed characters into results. It acts only when the text has one meaning, so speed never decides.

import { Spellings, isHalf, plain } from "./spellings.js";

const NUMBER_PAUSE = 1500; // After it, a digit may begin another board's number.
const LONG_PAUSE = 5000; // After it, a finished text is forgotten. Half a result never is.
const RUNS_ON = /(a[a-z]|[\df][-x]|[-:] [\d.]+ -)$/; // "absent" and "1-0-1" are not several results.

export class Typing {
  text = "";
  #state = "empty"; // Or: number, unfinished, finished, wrong.
  #origin; // The board that was chosen before the text began.
  #taken; // What the text has entered so far: "0-1" may yet become "0-1/2".
  #entered; // The board that has that result.
  #refusal; // The note that says why the text entered nothing.
  #afterHalf = false;
  #at = 0;

  // `desk` has chosen(), choose(number), isLocked(number), enter(number, result, amends), takeBack(number) and say(note, values).
  constructor(spelling, boardNumbers, desk) {
    this.spellings = new Spellings(spelling, boardNumbers);
    this.desk = desk;
  }

  // Whether a key such as U or Delete is meant for the desk, and is no part of a longer text.
  takesCommands(now) {
    if (this.#state === "number") return !this.text.includes(" ");
    return this.#state !== "unfinished" && (this.#state !== "wrong" || now - this.#at > LONG_PAUSE);
  }

  clear() {
    [this.text, this.#state, this.#afterHalf] = ["", "empty", false];
    this.#taken = this.#entered = this.#refusal = undefined;
    this.desk.say("");
  }

  cancel() {
    if (this.text && !this.#taken) this.desk.choose(this.#origin);
    this.clear();
  }

  backspace() {
    if (this.#taken || this.text.length < 2) return this.cancel();
    this.text = this.text.slice(0, -1).trimEnd();
    this.#interpret();
  }

  // Enter: "1-" really is a forfeit on board 1. The reason for a refusal stays on the screen.
  confirm() {
    if (this.#state === "number") {
      const number = Number(this.text);
      if (Number.isNaN(number)) this.#refuse("wrong");
      else if (!this.spellings.boardNumbers.has(number)) this.#refuse("noSuchBoard", number);
    } else if (this.#state === "unfinished") {
      this.#settle(this.#readings(this.text).filter((each) => each.result));
      if (!this.#refusal) return;
    }
    const refusal = this.#refusal;
    this.clear();
    if (refusal) this.desk.say(...refusal);
  }

  add(character, now) {
    const [key, pause] = [plain(character), now - this.#at];
    this.#at = now;
    if (this.#isOver(key, pause)) {
      const afterHalf = pause < LONG_PAUSE && this.text.endsWith(" ") && isHalf(this.#taken?.written);
      this.clear();
      this.#afterHalf = afterHalf;
    }
    if (key === " " && !this.text) return;
    if (!this.text) this.#origin = this.desk.chosen();
    this.text += this.#state === "number" && pause > NUMBER_PAUSE && /\d/.test(key) ? ` ${key}` : key;
    if (this.#state === "wrong") this.#refuse(this.#refusal[0], this.#refusal[1].board);
    else if (key !== " ") this.#interpret();
  }

  #interpret() {
    this.#refusal = undefined;
    if (!/^[\d ]+$/.test(this.text)) return this.#read();
    this.#state = "number";
    const number = Number.parseInt(this.text);
    this.desk.choose(this.spellings.boardNumbers.has(number) ? number : undefined);
    this.desk.say("");
  }

  #isOver(key, pause) {
    if (this.#state === "finished") {
      if (pause > LONG_PAUSE) return true;
      const isApart = pause > NUMBER_PAUSE && this.#entered !== undefined;
      return !this.#readings(this.text + key).length && (isApart || !this.#runsOn(key));
    }
    return pause > LONG_PAUSE && (this.#state === "wrong" || (this.#state === "number" && /\d/.test(key)));
  }

  // Whether the key shows that what looked like a result was the start of some other text, as in "bye".
  #runsOn(key) {
    if (RUNS_ON.test(this.text + key)) return true;
    if (this.text.endsWith(" ")) return this.#entered === undefined && key === "-";
    return this.#entered === undefined ? !/\d/.test(key) : !this.spellings.starts.has(key);
  }

  #readings(text) {
    const readings = this.spellings.readingsOf(text);
    return readings.filter((each) => !this.#taken || (each.isPossible && each.number === this.#taken.number));
  }

  #read() {
    const readings = this.#readings(this.text);
    if (readings.every((each) => each.result !== undefined)) return this.#settle(readings);
    this.#state = "unfinished";
    const possible = readings.filter((each) => each.isPossible);
    const whole = possible.find((each) => each.result);
    if (!this.#taken) this.desk.choose(possible.length ? ((whole ?? possible[0]).number ?? this.#origin) : undefined);
    this.desk.say(whole ? "orEnter" : "unfinished", { board: whole?.number, result: whole?.result });
  }

  #settle(readings) {
    const possible = readings.filter((each) => each.isPossible);
    if (possible.length === 1) this.#take(possible[0]);
    else if (!readings.length) this.#refuse("wrong");
    else if (possible.length || readings[0].isUnclear) this.#refuse("ambiguous");
    else this.#refuse("noSuchBoard", readings[0].number);
  }

  #take(reading) {
    const [before, board] = [this.#taken, reading.number ?? this.#origin];
    [this.#state, this.#taken] = ["finished", reading];
    if (board !== undefined && this.desk.isLocked?.(board)) {
      this.desk.choose(board);
      return this.#explain("locked", { board });
    }
    if (before && before.result === reading.result) return this.desk.say("");
    if (board === undefined) return this.#explain("noBoard");
    // "½ ½" is one draw or two.
    const isDoubtful = this.#afterHalf && reading.number === undefined && isHalf(reading.written);
    if (reading.result !== null && !isDoubtful) {
      this.#entered = board;
      return this.desk.enter(board, reading.result, Boolean(before?.result));
    }
    this.desk.choose(board);
    this.#explain("notEntered", { text: reading.written, board });
  }

  // The keys that follow are part of the same mistake, so they do nothing either.
  #refuse(note, missingBoard) {
    if (this.#entered !== undefined) this.desk.takeBack(this.#entered);
    else if (!this.#taken) this.desk.choose(missingBoard === undefined ? this.#origin : undefined);
    [this.#state, this.#entered] = ["wrong", undefined];
    this.#explain(note, { text: this.text.slice(0, 20), board: missingBoard });
  }

  #explain(note, values = {}) {
    this.#refusal = [note, values];
    this.desk.say(note, values);
  }
}
