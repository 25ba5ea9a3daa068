// Turns typed characters into results. It acts only when the text has one meaning, so speed never decides.

import { Spellings, isHalf, plain } from "./spellings.js";

const NUMBER_PAUSE = 1500; // After it, a digit may begin another board's number.
const LONG_PAUSE = 5000; // After it, a finished text is forgotten. Half a result never is.

export class Typing {
  text = "";
  #state = "empty"; // Or: number, unfinished, finished, wrong.
  #origin; // The board that was chosen before the text began.
  #taken; // What the text has entered so far: "0-1" may yet become "0-1/2".
  #afterHalf = false;
  #at = 0;

  // `desk` has chosen(), choose(number), enter(number, result, amends) and say(note, values).
  constructor(spelling, boardNumbers, desk) {
    this.spellings = new Spellings(spelling, boardNumbers);
    this.desk = desk;
  }

  // Whether a key such as U or Delete is meant for the desk, and is no part of a longer text.
  takesCommands(now) {
    return this.#state !== "unfinished" && (this.#state !== "wrong" || now - this.#at > LONG_PAUSE);
  }

  clear() {
    [this.text, this.#state, this.#taken, this.#afterHalf] = ["", "empty", undefined, false];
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

  // Enter: "1-" really is a forfeit on board 1.
  confirm() {
    const whole = this.#state === "unfinished" ? this.#readings(this.text).filter((each) => each.result) : [];
    if (whole.length === 1) this.#take(whole[0]);
    else if (this.#state === "unfinished") this.#refuse("wrong");
    else this.clear();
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
    if (this.#state === "wrong") this.#refuse("wrong");
    else if (key !== " ") this.#interpret();
  }

  #interpret() {
    if (!/^[\d ]+$/.test(this.text)) return this.#read();
    this.#state = "number";
    this.desk.choose(this.spellings.boardsIn(this.text).at(-1));
    this.desk.say("");
  }

  #isOver(key, pause) {
    if (this.#state === "finished") return pause > LONG_PAUSE || !this.#readings(this.text + key).length;
    return pause > LONG_PAUSE && (this.#state === "wrong" || (this.#state === "number" && /\d/.test(key)));
  }

  #readings(text) {
    return this.spellings.readingsOf(text).filter((each) => !this.#taken || each.number === this.#taken.number);
  }

  #read() {
    const readings = this.#readings(this.text);
    const whole = readings.filter((each) => each.result !== undefined);
    if (!readings.length) return this.#refuse("wrong");
    if (whole.length === readings.length) return whole.length > 1 ? this.#refuse("ambiguous") : this.#take(whole[0]);
    this.#state = "unfinished";
    if (!this.#taken) this.desk.choose(readings[0].number ?? this.#origin);
    this.desk.say(whole.length === 1 ? "orEnter" : "unfinished", { board: whole[0]?.number, result: whole[0]?.result });
  }

  #take(reading) {
    const [before, board] = [this.#taken, reading.number ?? this.#origin];
    [this.#state, this.#taken] = ["finished", reading];
    if (before && before.result === reading.result) return this.desk.say("");
    if (board === undefined) return this.desk.say("noBoard");
    // "½ ½" is one draw or two.
    const isDoubtful = this.#afterHalf && reading.number === undefined && isHalf(reading.written);
    if (reading.result !== null && !isDoubtful) return this.desk.enter(board, reading.result, Boolean(before?.result));
    this.desk.choose(board);
    this.desk.say("notEntered", { text: reading.written, board });
  }

  // The keys that follow are part of the same mistake, so they do nothing either.
  #refuse(note) {
    if (!this.#taken) this.desk.choose(this.#origin);
    this.#state = "wrong";
    this.desk.say(note, { text: this.text.slice(0, 20) });
  }
}
