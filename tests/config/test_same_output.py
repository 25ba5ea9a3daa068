"""What programs read is the same, byte for byte, whoever asks for it."""

import gzip

import pytest
from django.urls import reverse

from config.core.languages import offered, speaking
from tests.builders import signed_in
from tournaments.events.amendments import judged_terms
from tournaments.hall.cached import kept_for
from tournaments.models import Event
from tournaments.snapshot import snapshot_of
from trf.format.papi.rows import Extras, Rows
from trf.reports.digests import digest_of_whole, file_of
from trf.reports.notes import notes_of


@pytest.mark.long
def test_files_digests_the_api_and_commands_are_the_same_in_every_language(cast, run):
    with speaking("fr"):
        tournament = cast.tournament(5)
        cast.play(tournament, 1)
        cast.absent(tournament, 1, withdrawn_from=2)
        cast.change(tournament, tiebreaks=("SB",))
    Event.objects.update(is_public=True)
    client, api = signed_in(cast.arbiter), f"/api/v1/tournaments/{tournament.pk}"
    urls = (
        *(reverse(route, args=[tournament.pk]) for route in ("pgn", "exchange_file")),
        *(api + path for path in ("", "/standings", "/players", "/rounds/1/pairings")),
        reverse("event_file", args=[tournament.event_id]),
    )

    def output(language):
        kept_for.cache_clear()
        answers = [client.get(url, headers={"Accept-Language": language}) for url in urls]
        assert [each.status_code for each in answers] == [200] * len(urls)
        made = {url: each.content for url, each in zip(urls, answers, strict=True)}
        made[urls[-1]] = gzip.decompress(made[urls[-1]])  # Its wrapping holds the time.
        with speaking(language):
            table = snapshot_of(tournament).table
            made |= {"digest": digest_of_whole(table), "notes": notes_of(tournament)}
            made |= {"terms": judged_terms(tournament), "trf": file_of(table)}
            papi = Rows(table, Extras())  # No two Access databases have the same bytes, so what goes into it.
            made["papi"] = papi.info, papi.players
        with pytest.MonkeyPatch.context() as patch:
            for name in ("LANG", "LANGUAGE", "LC_ALL"):
                patch.setenv(name, language)
            return made | {command: run(command, made["trf"]) for command in ("validate", "standings")}

    in_english = output("en-gb")
    assert len(offered()) >= 5
    for language in offered().keys() - {"en-gb"}:
        assert [key for key, made in output(language).items() if made != in_english[key]] == [], language
