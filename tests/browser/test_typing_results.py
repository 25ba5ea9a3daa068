"""What the desk makes of typed text, at any speed. The script runs in a browser, with a made-up clock."""

import pytest

pytestmark = [pytest.mark.browser, pytest.mark.long]

CHESS = {"wins": ["1", "1"], "draws": ["½", "0.5"]}
DRAUGHTS = {"wins": ["2", "2"], "draws": ["1", "1"]}
THREE_POINTS = {"wins": ["1", "3"], "draws": ["½", "1"]}
DRAW = "1/2-1/2"
WRITTEN = {
    "1-0": ["1-0", "1:0", "1–0", "1 - 0", "1/0", "1x0", "1.0-0.0", "1--0", "w", "W", "white"],
    "0-1": ["0-1", "0:1", "0 − 1", "0,0-1,0", "b", "black"],
    DRAW: ["1/2", "½", "½-½", "1/2-1/2", "1/2 - 1/2", "0.5-0.5", "0,5:0,5", "0.5", "=", "=-=", "½ ½", "draw"],
    "+/-": ["+", "+/-", "+-", "+:-", "+ - -", "1-0f", "1F-0F"],
    "-/+": ["-", "-/+", "-+", "0-1ff"],
    "-/-": ["x", "-/-", "--", "0F-0F"],
    "1/2-0": ["½-0", "1/2-0", "0.5-0"],
    "0-1/2": ["0-½", "0-1/2", "0-0.5"],
    "0-0": ["0-0"],
    None: ["1-1", "2-0", "0-2", "3-0", "1-", "1-2", "1 0", "10", "1-5w", "remis", "30w", "1/3"],
}

# 24 boards, with board 7 chosen. In the text, ⏎ is Enter, ⌫ is Backspace, and … is a wait of two seconds.
TYPE = """async ([spelling, text, gap]) => {
  const { Typing } = await import("/static/touchmove/typing.js");
  const entered = {};
  let [chosen, now] = [7, 0];
  const typing = new Typing(spelling, Array.from({ length: 24 }, (_, index) => index + 1), {
    say() {},
    takeBack: (number) => delete entered[number],
    chosen: () => chosen,
    choose: (number) => (chosen = number),
    enter: (number, result) => ([entered[number], chosen] = [result, number + 1]),
  });
  for (const key of text) {
    now += key === "…" ? 2000 : gap;
    if (key === "⏎") typing.confirm();
    else if (key === "⌫") typing.backspace();
    else if (key !== "…") typing.add(key, now);
  }
  return entered;
}"""


# Each text is typed afresh, with 10 boards. It gives what was entered, and the note that stays.
TYPE_EACH = """async ([spelling, texts]) => {
  const { Typing } = await import("/static/touchmove/typing.js");
  let entered, note;
  const typing = new Typing(spelling, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], {
    say: (name) => (note = name),
    takeBack: (number) => delete entered[number],
    chosen: () => 7,
    choose() {},
    enter: (number, result) => ([entered[number], note] = [result, "entered"]),
  });
  let now = 0;
  return texts.map((text) => {
    entered = {};
    typing.clear();
    for (const key of text) key === "…" ? (now += 2000) : typing.add(key, (now += 80));
    typing.confirm();
    return [entered, note];
  });
}"""


@pytest.fixture
def outcomes(arrive):
    page = arrive("/about/").page
    return lambda texts: dict(zip(texts, page.evaluate(TYPE_EACH, [CHESS, list(texts)]), strict=True))


def test_every_number_with_every_result_lands_on_that_board_or_nowhere(outcomes):
    meant = {
        f"{board}{between}{text}": (board, result)
        for board in [*range(1, 25), 44, 100, 101, 110]
        for between in (" ", "  ", "…", " - ", ": ", ". ", "-", ") ")
        for result, texts in WRITTEN.items()
        for text in texts
        if result and (between.strip(" …") == "" or text[0].isdigit())
        # "1-0 − 1" begins with two whole results.
        if not (between == "-" and " " in text)
    }
    wrong = {}
    for text, (entered, note) in outcomes(meant).items():
        board, result = meant[text]
        if board <= 10 and text.removeprefix(str(board)).lstrip(" …") in WRITTEN[result]:
            is_right = entered == {str(board): result}
        else:
            is_right = not entered and note
        if not is_right:
            wrong[text] = entered, note
    assert list(wrong.items())[:10] == []


def test_other_text_enters_nothing_and_gets_a_note(outcomes):
    words = ["remise", "bye", "blanc", "absent", "away", "default", "4-0", "1-2", "1 0", "1", "1-", "1-1-0"]
    found = outcomes([f"{board} {word}" for board in range(1, 13) for word in words])
    assert {text: each for text, each in found.items() if each[0] or not each[1]} == {}
    assert list(outcomes(["11 1-0", "44w", "11"]).values()) == [[{}, "noSuchBoard"]] * 3


@pytest.fixture
def typed(arrive):
    page = arrive("/about/").page

    def entered(text, gap=80, spelling=CHESS):
        return {int(board): result for board, result in page.evaluate(TYPE, [spelling, text, gap]).items()}

    return entered


@pytest.mark.parametrize("gap", [0, 400, 2000, 4000])
def test_a_written_result_lands_on_the_chosen_board_or_nowhere(typed, gap):
    expected = {text: {7: result} if result else {} for result, texts in WRITTEN.items() for text in texts}
    assert {text: typed(text, gap) for text in expected} == expected


@pytest.mark.parametrize(("before", "board"), [("5", 5), ("5 ", 5), ("5…", 5), ("15", 15), ("12⏎", 12)])
def test_a_board_s_number_may_come_first(typed, before, board):
    expected = {text: {board: result} for result, texts in WRITTEN.items() for text in texts if result}
    if before.isdigit():  # "51 - 0" may as well begin with board 51.
        expected |= {text: {} for text in ["1 - 0", "0 − 1", *WRITTEN["0-1/2"]]}
    assert {text: typed(f"{before}{text}⏎") for text in expected} == expected


def test_what_could_mean_two_things_waits_or_does_nothing(typed):
    expected = {
        "1-⏎": {1: "-/+"},
        "1-+": {1: "-/+"},
        "12-⏎": {12: "-/+"},
        "11-0": {1: "1-0"},
        "121-0": {12: "1-0"},
        "1………-………0": {7: "1-0"},
        "1…2w": {},  # Board 12, or board 2.
        "1…21-0": {},
        "9…2w": {},
        "1………2w": {2: "1-0"},
        "10.5": {},  # Board 1 and 0.5, or board 10 and .5.
        "12q⌫w": {12: "1-0"},
        "12⌫3w": {13: "1-0"},
        "qw………b": {7: "0-1"},
        "1-1 1/2": {7: DRAW},
    }
    assert {text: typed(text) for text in expected} == expected


@pytest.mark.parametrize("text", ["wdb+", "1-01/20-1+/-", "1-0 ½-½ 0-1 +-", "1-0⏎0.5⏎0-1⏎+⏎"])
def test_a_pile_of_slips_is_typed_without_a_stop(typed, text):
    assert typed(text) == {7: "1-0", 8: DRAW, 9: "0-1", 10: "+/-"}


@pytest.mark.parametrize("gap", [0, 2000])
def test_scores_are_read_in_the_tournament_s_own_points(typed, gap):
    texts = ("2-0", "1-1", "0-2", "1-0", "3-0")
    assert [typed(text, gap, DRAUGHTS).get(7) for text in texts] == ["1-0", DRAW, "0-1", None, None]
    assert [typed(text, gap, THREE_POINTS).get(7) for text in texts] == [None, DRAW, None, "1-0", "1-0"]
    assert all(typed(text, gap, DRAUGHTS).keys() <= {7} for text in texts)


def test_a_languages_own_keys_come_before_the_english_ones(typed):
    turkish = CHESS | {"keys": {"1-0": "B", DRAW: "=", "0-1": "S"}}
    assert typed("1b2S3=4w5d", spelling=turkish) == {1: "1-0", 2: "0-1", 3: DRAW, 4: "1-0", 5: DRAW}
    assert typed("3 berabere⏎", spelling=turkish) == {}
