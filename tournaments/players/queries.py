from tournaments.models import Tournament
from tournaments.players.models import Entry, EntryRating


def entries_of(tournament: Tournament) -> list[Entry]:
    """By start number, each with its `rating`: that of the first period, on the list that orders them."""
    ratings = EntryRating.objects.filter(
        entry__tournament=tournament, rating_list=tournament.seeding_list, period__first_round=1
    )
    rating_of = dict(ratings.values_list("entry_id", "value"))
    entries = list(Entry.objects.filter(tournament=tournament))
    for entry in entries:
        entry.rating = rating_of.get(entry.pk)
    return entries


def entry_of(tournament: Tournament, entry_id: int) -> Entry:
    entry = Entry.objects.get(tournament=tournament, pk=entry_id)
    rating = entry.ratings.filter(rating_list=tournament.seeding_list, period__first_round=1).first()
    entry.rating = rating.value if rating else None
    return entry
