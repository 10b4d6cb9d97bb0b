"""Every screen's keys in a terminal, each timed on its first use in a new process."""

import tempfile
from collections.abc import Iterator
from statistics import median

from benchmarks.features import table
from benchmarks.measure import Row, duration, within
from benchmarks.terminal import APP, KEYS, Terminal
from ccq_tui.engine.catalogue.presets.tables import RULES
from ccq_tui.engine.catalogue.presets.trees import PRESETS
from ccq_tui.engine.learning.markov.warm_up import warm_up

# A key, and text in the frame that answers it. With no text, the next frame is the answer.
# Where a key starts long work, the answer is the sign that it has begun.
# A key marked > opens or closes a screen or a dialog, so } and { stand for > and <.
WALK = {
    "Home": """
        right | down | >f1 Help: | >escape playground | >o Chart dots | right ccq-light | down
        right Blocks | left Braille | >enter playground | >o Chart dots | left | >enter playground
        >ctrl+p Search | q Quit | >escape playground""",
    "Centipede": """
        >1 Take 0.4 | t You took | space Take 0.4 | right | w Move 6 | left Move 5 | w Take 0.4
        >o Who plays | >space Learning | down | >enter Who plays | down | >escape Rival
        >i Edit the | down | 1 | >escape Rival | >r Rounds  Score | >x File name | a | >escape Rival
        >3 Take 0.4 | >b P2 You | >b P1 You | >n | >o Who plays | up | up | 1
        >enter Round 1/1 | t last
        >space Series over | >f1 Help: | >escape Series over | >ctrl+p Search
        >escape Series over | >escape playground""",
    "Soccer": """
        >2 Chance of | space paused | home | right | left | end | + | - | i Q for A | i
        >w Mistakes | >escape Chance | p Placing A | tab Placing B | down | enter | >o Seed
        >escape Chance | >g Games | down | >escape Chance | y | down | space | y | b | n
        space paused | >f1 Help: | >escape Chance | >escape playground""",
    "Equilibria": """
        >3 11/15 | ] 5/7 | [ 11/15 | right | down | 7 | tab | u | U | a | A | >w Esc Close
        >escape Answers | d | d | >k Distribution | >enter Your dist | >l Row player | a
        >enter Answers | >s File name | >escape Answers | >ctrl+o Open a game | down
        >escape Answers | r 3x2 | c 3x3 | v | v | R 2x3 | C 2x2 | >g New 2x2 | down | down | down
        down | down | >enter Answers | >f1 Help: | >escape Answers | >escape playground""",
    "a table with parameters": """
        >3 Answers | >fight Parameters | } | p | { | h | h | >o Enter OK | >escape Answers
        >i What if | v | >escape Answers | >f File name | >escape Answers | >escape playground""",
    "a rule of 10,201 cells": """
        >3 Answers | >cournot 101x101 | down | tab | a | z | right | z | } | >n Row gets
        >escape Answers | >escape playground""",
    "Lab": """
        >4 Tick learners | down | space | a | a | space | down | space | >o Steps | down
        >escape Runs | >r First alpha | >escape Runs | t Training | tab | up | enter hidden | enter
        >p arrows place | down | b | >escape Runs | >s Save the | >enter Runs | >l From a file
        >escape Runs | >x File name | >escape Runs | >f Hall's four | >escape Runs | >m Chance of
        >escape Runs | >k Chance of | >escape Runs | >u Chance of | >escape Runs | delete
        >g Games | >escape Runs | >f1 Help: | >escape Runs | >escape playground""",
    "Tournament": """
        >5 League | down | down | >o Entrants | space | >enter | >g Games | >escape League | n
        >enter Chance of | >escape League | >f1 Help: | >escape League | >escape playground""",
    "Arena": """
        >7 sustainable | >y Your move | r whispers | 1 | space | down | enter | >o Who plays
        >escape Payoffs | >escape Arena | >r League | down | ] | >m At first | >escape League
        >escape Arena | right | tab | right | tab | space paused | right | v | l
        >escape playground""",
    "Trees": """
        >6 empty threat | down | up | >w Esc Close | >escape Answers | r step 1 | right step 2
        escape Answers | n | x Entrantx | backspace | escape | >y Your move | 2
        space | >escape Answers | >s File name | >escape Answers | >g New tree | >escape Answers
        >f1 Help: | >escape Answers | >escape playground""",
    "a tree of 58 nodes": """
        >6 Answers | >kuhn -1/18 | tab | right | down | end | - | + | n | x | backspace
        escape | >y Your move | 1 | >escape Answers | >escape playground""",
    "a centipede of 120 moves": """
        >1 Series over | >o Who plays | down | down | 120 | >enter 120 moves | p | w Move 120
        left Move 119 | w | right | >i Edit the | >escape Rival | >escape playground""",
    "a table of 49 cells": """
        >3 Answers | 7x7 7x7 | right | 5 | ] | A | A | A | A | A | >w Esc Close | >escape Answers
        d | d | >l Row player | >escape Answers | v | v | r 8x7 | u 7x7 | >k Distribution
        >escape Answers | >g New 2x2 | >escape Answers | >escape playground""",
    "4x5 soccer": """
        >2 Chance of | >g Games | down | >enter Getting ready | i Q for A | space paused | left
        >w Mistakes | >escape Chance | >e Answers | >escape Chance | >escape playground""",
    "the Lab with ten seeds": """
        >4 Runs | >o Steps | down | down | 10 | >enter 10 seeds | t Training | >f1 Help:
        >escape Runs | >s Save the | >enter Runs | >x File name | >escape Runs
        >escape playground""",
    "the ladder": """
        >l Rung 1 | down coin | space | , | . | >w Mistakes | >escape Rung | >l The ladder
        >escape Rung | >escape playground""",
    "Challenges": """
        >c Press Enter | down | up | >enter your prediction | >2 Your move | 2 | 2 | 2 | 2 | 2 | 2
        >enter The idea | >escape Dominance | down | down | >enter your prediction | >2 Answers
        down | 2 | enter hands | >enter The idea | >escape Dominance | >escape playground""",
    "Practice": """
        >p Your answer | 1 | enter Enter: | enter Backward | 1 Enter: | enter Mixed | 1
        enter Enter: | n | >g Code | >escape Your answer | >escape playground""",
}
_PASTED = {
    "7x7": table(7),
    "kuhn": PRESETS["kuhn-poker"].text,
    "cournot": RULES["cournot"],
    "fight": "(V-C)/2,(V-C)/2 V,0; 0,V V/2,V/2; V=2; C=4",
}
_TYPED = (
    KEYS
    | {"}": ">", "{": "<"}
    | {key: f"\x1b[200~{text}\x1b[201~" for key, text in _PASTED.items()}
)
STEPS = [
    (screen, *step.strip().partition(" ")[::2])
    for screen, steps in WALK.items()
    for step in steps.strip().replace("\n", "|").split("|")
]


def walk(size: tuple[int, int]) -> list[float]:
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(*APP, size=size, CCQ_TUI_HOME=home) as terminal,
    ):
        terminal.until("playground")
        times = []
        for _, key, text in STEPS:
            terminal.rest()
            pressed = key.removeprefix(">")
            times.append(terminal.press(_TYPED.get(pressed, pressed)).until(text))
        return times


def run() -> Iterator[Row]:
    warm_up()
    for size in ((80, 24), (200, 50)):
        at = "at {}x{}".format(*size)
        times = dict(zip(enumerate(STEPS), map(median, zip(*(walk(size) for _ in range(3))))))
        for opens, kind, limit in (
            (False, "within a screen", 0.05),
            (True, "between screens", 0.15),
        ):
            these = {x: time for x, time in times.items() if x[1][1].startswith(">") == opens}
            _, (screen, key, _) = slowest = max(these, key=these.__getitem__)
            note = f" ({key.lstrip('>')} in {screen}; median {duration(median(these.values()))})"
            yield within(
                f"The slowest of {len(these)} keys {kind} {at}", these[slowest], limit, note
            )
        nudges = [time for (_, (_, key, _)), time in times.items() if key in ("[", "]")]
        yield within(f"A payoff key to the whole 2x2 answer {at}", max(nudges), 0.03)
