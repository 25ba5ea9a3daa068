from config.core.models import User
from config.core.storage import require_room
from tournaments.models import Event
from tournaments.storage.models import ImportedFile


def count_import(*, actor: User, event: Event, size: int) -> None:
    """Call it in the import's transaction, which a refusal then undoes."""
    require_room(actor, size)
    ImportedFile.objects.create(event=event, user=actor, size=size)
