from tests.subjects import EVERYONE

ALLOWED = dict.fromkeys(("people_search", "person_record", "entry_record"), EVERYONE)
WRITE_NOTHING = set(ALLOWED)
EXEMPT = {"people.Placing.norms"}  # Titles of our own, and numbers.
