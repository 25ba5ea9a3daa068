"""Single and double round robins, by the Berger tables (C.05 Annex 1)."""

from config.core.text import Text, _
from tournaments.crosstable import Crosstable, Player, System
from tournaments.pairing import berger
from tournaments.pairing.pairing import CannotPair, Pairing
from tournaments.results import Outcome
from tournaments.sports import SPORTS, Sport
from tournaments.systems.base import Engine, PairingSystem, require_two

SWAPPED = "(rounds swapped)"  # TRF16 can say so only in the free text of 092.


class RoundRobin(PairingSystem):
    position = 20
    is_predetermined = draws_start_numbers = True
    allows_late_entry = allows_requested_byes = allows_pairing_by_hand = allows_barring = False
    gives_pairing_bye = False

    def default_tiebreaks(self, sport: Sport) -> tuple[str, ...]:
        return sport.all_play_all_tiebreaks

    def rounds_needed(self, players: int) -> int:
        return berger.rounds_needed(self.code, players)

    def check_can_pair(self, table: Crosstable, number: int) -> None:
        """Those who withdrew are paired too, and open games hold nothing up."""
        require_two(len(table.players), number)
        needed = self.rounds_needed(len(table.players))
        if number > needed or (number == 1 and needed != table.planned_rounds):
            raise CannotPair(
                _(
                    "This round robin of %(players)s players takes %(needed)s rounds, but %(planned)s are "
                    "planned. Change the number of rounds, or the players.",
                    players=len(table.players),
                    needed=needed,
                    planned=table.planned_rounds,
                )
            )

    def pair(self, table: Crosstable, number: int, engine: Engine) -> Pairing:
        return berger.pair_berger(table, number)

    def can_be_completed(self, table: Crosstable) -> bool:
        return berger.can_be_completed(table)

    def boards_ahead(self, table: Crosstable, number: int) -> tuple[tuple[int, int], ...]:
        return berger.pair_berger(table, number).boards

    def explain(self, table: Crosstable, number: int, white: int, black: int) -> list[Text]:
        return [
            _("In a round robin, the Berger table sets every opponent and colour from the start numbers.")
        ]

    def struck_out(self, table: Crosstable) -> set[int]:
        """Those who stay away from over half of their games (C.05 6.6)."""
        if not SPORTS[table.details.sport].follows_fide:
            return set()
        return {player.number for player in table.players if _is_leaver(table, player)}


def _is_leaver(table: Crosstable, player: Player) -> bool:
    free_rounds = table.planned_rounds // len(table.players) if len(table.players) % 2 else 0
    games_due = table.planned_rounds - free_rounds
    outcomes = [
        table.encounter(player.number, number).outcome for number in range(1, table.planned_rounds + 1)
    ]
    if player.withdrawn_from is None:
        return 2 * outcomes.count(Outcome.FORFEIT_LOSS) > games_due
    came = sum(outcome not in (Outcome.FORFEIT_LOSS, Outcome.ZERO_BYE) for outcome in outcomes)
    return 2 * (came + max(player.withdrawn_from - table.paired_rounds - 1, 0)) < games_due


SYSTEMS = tuple(
    RoundRobin(code, code.label, trf_code, f"Individual: {trf_type}", berger.cycles(code))
    for code, trf_code, trf_type in (
        (System.ROUND_ROBIN, "BERGER_ROUNDROBIN", "Round Robin"),
        (System.DOUBLE_ROUND_ROBIN, "BERGER_DOUBLEROUNDROBIN", "Double Round Robin"),
        (System.DOUBLE_ROUND_ROBIN_SWAPPED, "FIDE_DOUBLEROUNDROBIN", f"Double Round Robin {SWAPPED}"),
    )
)
