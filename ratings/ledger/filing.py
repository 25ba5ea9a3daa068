"""Where a name stands in an alphabetical list."""

from django.db.models import Case, F, TextField, When
from django.db.models.functions import Substr

from config.locale.nl.formats import SURNAME_PREFIXES
from ratings.ledger.models import RatingList
from ratings.rules.names import name_key


def filing_order(rating_list: RatingList) -> Case | F:
    """The Dutch file de Vries under V. Belgians and the French file it under D.

    It is worked out in the query, since the rows of a published list never change.
    """
    if rating_list.federation.code != "NED" and rating_list.method_code != "kndb":
        return F("name_key")
    cases = (
        When(name__istartswith=f"{prefix} ", then=Substr("name_key", len(name_key(prefix)) + 2))
        for prefix in sorted(SURNAME_PREFIXES, key=len, reverse=True)
    )
    return Case(*cases, default="name_key", output_field=TextField())
