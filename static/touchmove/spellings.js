// Results as people write them, and what a typed text can still mean. A board's number may come first.

const HALVES = ["1/2", "½", "0.5", ".5"];
const SEPARATORS = ["-", "--", ":", "/"];
const WORDS = {
  "1-0": ["w", "white"],
  "1/2-1/2": ["d", "draw", "=", "=-=", "=:=", "=/=", ...HALVES],
  "0-1": ["b", "black"],
  "+/-": ["+", "+-", "+/-", "+:-", "+--"],
  "-/+": ["-", "-+", "-/+", "-:+", "--+"],
  "-/-": ["x", "--", "-/-", "-:-", "---"],
  adjourned: ["a", "adj", "adjourned"],
};

// Each way of writing, and its result. Null is a score that no game here can have, such as 1-1 in chess.
// It is listed so that its dash is not taken for the forfeit key.
function spell(wins, draws, keys) {
  const results = new Map();
  const add = (whites, blacks, result, separators = SEPARATORS) => {
    for (const white of whites) {
      for (const black of blacks) for (const between of separators) results.set(white + between + black, result);
    }
  };
  const withDecimal = (scores) => scores.flatMap((score) => [score, `${score}.0`]);
  const withForfeit = (scores) => scores.flatMap((score) => [`${score}f`, `${score}ff`]);
  const [won, lost, whole] = [withDecimal(wins), withDecimal(["0"]), withDecimal([..."0123456789"])];
  const orCross = [...SEPARATORS, "x"];
  add(whole, whole, null, orCross);
  for (const drawn of draws) add(withDecimal([drawn]), withDecimal([drawn]), "1/2-1/2", orCross);
  add(HALVES, HALVES, "1/2-1/2");
  add(HALVES, lost, "1/2-0");
  add(lost, HALVES, "0-1/2");
  for (const [whites, blacks, played, forfeited] of [
    [won, lost, "1-0", "+/-"],
    [lost, won, "0-1", "-/+"],
    [lost, lost, "0-0", "-/-"],
  ]) {
    add(whites, blacks, played, orCross);
    add(whites, withForfeit(blacks), forfeited, ["-"]);
    add(withForfeit(whites), [...blacks, ...withForfeit(blacks)], forfeited, ["-"]);
  }
  for (const [result, words] of Object.entries(WORDS)) for (const word of words) results.set(word, result);
  // The language's own keys come last: B is White where that is Blancs or Beyaz.
  for (const [result, key] of Object.entries(keys)) results.set(plain(key), result);
  return results;
}

export const plain = (character) => character.toLowerCase().replace(/[‐-―−]/, "-").replace(",", ".").replace(/\s/, " ");
export const isHalf = (text) => HALVES.includes(text);

export class Spellings {
  constructor({ wins, draws, keys = {} }, boardNumbers) {
    this.boardNumbers = new Set(boardNumbers);
    this.results = spell(wins, draws, keys);
    const startsOf = (text) => [...text].map((_, index) => text.slice(0, index + 1));
    this.starts = new Set([...this.results.keys()].flatMap(startsOf));
  }

  // The last digit of a number may begin the result: "1-" is a forfeit on board 1, or the start of 1-0.
  // A reading has no `number` if the text names no board, and no `result` while it is incomplete.
  // It is listed even if its board is missing or unclear, so that no other reading wins by default.
  readingsOf(text) {
    const end = text.match(/^[\d ]*/)[0].trimEnd().length;
    return (end ? [end - 1, end] : [0]).flatMap((cut) => {
      const [before, after] = [text.slice(0, cut), text.slice(cut)];
      const written = after.replaceAll(" ", "");
      if (!this.starts.has(written) || /\. +\d/.test(after)) return [];
      const number = before ? Number(before.replaceAll(" ", "")) : undefined;
      // "1 2w" may mean board 12 or board 2, and "10 - 1" or "10-½" board 10 or board 1.
      const result = this.results.get(written);
      const isUnclear = /\d +\d/.test(before) || (/\d$/.test(before) && (/^\d /.test(after) || result === "0-1/2"));
      const isPossible = !isUnclear && (number === undefined || this.boardNumbers.has(number));
      return [{ number, written, isUnclear, isPossible, result }];
    });
  }
}
