"""Whatever arbiters do, in whatever order, another program can take over from the exchange file."""

import random
from contextlib import suppress

import pytest

from config.core.errors import Refused
from tests.builders import person, table_of
from tests.samples import read
from tournaments.data.round_queries import last_published_round
from tournaments.data.rounds import Game
from tournaments.players import barring, presence
from tournaments.players.services import REQUESTED_BYES, add_player, remove_player
from tournaments.results import Outcome, Result
from tournaments.rounds import manual, services
from tournaments.rounds.scores import counts_for_rating_only, enter_result
from trf.format.document import Version
from trf.format.export import document_of
from trf.format.snapshot import crosstable_of
from trf.format.writer import Purpose, write_trf

ROUNDS, STEPS = 6, 70


class Arbiter:
    def __init__(self, cast, tournament, chance):
        self.cast, self.tournament, self.chance = cast, tournament, chance
        self.acting = {"actor": cast.arbiter, "tournament": tournament}

    @property
    def round(self):
        return last_published_round(self.tournament)

    def _entry(self):
        return self.chance.choice(list(self.tournament.entries.all()))

    def _game(self, **filters):
        games = list(Game.objects.filter(round__tournament=self.tournament, **filters).order_by("pk"))
        if not games:
            raise Refused("No such game yet")
        return self.chance.choice(games)

    def _change(self):
        if not self.round:
            raise Refused("No round yet")
        return manual.Change(self.cast.arbiter, self.tournament, self.round, "Why not", despite_warnings=True)

    def next_round(self):
        for game in Game.objects.filter(round__tournament=self.tournament, round__state="published"):
            if game.is_disputed or not game.result:
                result = self.chance.choice([each for each in Result if each])
                late = counts_for_rating_only(self.tournament, game)
                self.cast.score(game, result, reason="Settled", for_rating_only=late)
        self.cast.pair(self.tournament, self.round + 1)
        services.publish_round(**self.acting, number=self.round + 1, reason="As it is")

    def result(self):
        game = self._game()
        enter_result(
            actor=self.cast.arbiter,
            game=game,
            result=self.chance.choice(list(Result)),
            seen_version=game.version - (self.chance.random() < 0.1),
            reason="Slip",
            for_rating_only=counts_for_rating_only(self.tournament, game),
        )

    def late_entry(self):
        who = person(self.chance.randrange(20, 9999), rating=self.chance.choice([None, 1500, 2255, 2600]))
        add_player(**self.acting, person=who, half_points=self.chance.randrange(2))

    def bye(self):
        byes = {self.round + self.chance.randint(1, 2): self.chance.choice(REQUESTED_BYES)}
        self.cast.absent(self.tournament, self._entry().start_number, byes)

    def withdraw_or_return(self):
        first = self.chance.choice([None, self.round + 1, self.round + 2])
        self.cast.absent(self.tournament, self._entry().start_number, withdrawn_from=first)

    def expel(self):
        is_expelled = self.chance.random() < 0.3
        presence.set_expelled(
            actor=self.cast.arbiter, entry=self._entry(), is_expelled=is_expelled, reason="So"
        )

    def remove(self):
        remove_player(actor=self.cast.arbiter, entry=self._entry())

    def bar(self):
        numbers = [self._entry().start_number for _each in range(2)]
        barring.bar_players(**self.acting, numbers=numbers, last_round=ROUNDS)

    def swap(self):
        manual.swap_colours(self._change(), self._game(round__number=self.round).pk)

    def pair_otherwise(self):
        game = self._game(round__number=self.round)
        manual.unpair(self._change(), game.pk)
        manual.give_bye(
            self._change(), game.white_id, self.chance.choice([Outcome.PAIRING_BYE, *REQUESTED_BYES])
        )
        late = add_player(**self.acting, person=person(self.chance.randrange(20, 9999), rating=None))
        manual.pair_by_hand(self._change(), late.pk, game.black_id)

    def take_back(self):
        services.take_back_round(**self.acting, number=max(self.round, 1), reason="Too early")


ACTIONS = [
    *[Arbiter.next_round] * 2,
    *[Arbiter.result] * 5,
    *(Arbiter.late_entry, Arbiter.bye, Arbiter.withdraw_or_return, Arbiter.expel, Arbiter.remove),
    *(Arbiter.bar, Arbiter.swap, Arbiter.pair_otherwise, Arbiter.take_back),
]


def as_shown(table):
    """Each player's row, and who is to be paired in each round to come."""
    rounds = range(1, table.paired_rounds + 1)
    rows = [
        (
            p.name,
            p.rating,
            p.fide_id,
            table.points(p.number),
            [table.encounter(p.number, n)[:3] for n in rounds],
        )
        for p in table.players
    ]
    coming = range(table.paired_rounds + 1, table.planned_rounds + 1)
    return rows, [[p.number for p in table.available(number)] for number in coming], table.barred


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(1, 6))])
def test_the_exchange_file_reads_back_to_the_same_crosstable(cast, quick_engine, seed):
    chance = random.Random(seed)
    tournament = cast.tournament(12, rounds=ROUNDS, fide_mode=seed % 2 == 0)
    arbiter, done, furthest = Arbiter(cast, tournament, chance), [], 0
    for action in chance.choices(ACTIONS, k=STEPS):
        with suppress(Refused):
            action(arbiter)
            done.append(action.__name__)
        table = table_of(tournament)
        document = document_of(table, Version.TRF26, Purpose.EXCHANGE, "Touchmove")
        data = write_trf(document, Version.TRF26, Purpose.EXCHANGE).data
        assert as_shown(crosstable_of(read(data))) == as_shown(table), done
        furthest = max(furthest, table.paired_rounds)
    assert furthest >= 2
    assert len(set(done)) >= 6
