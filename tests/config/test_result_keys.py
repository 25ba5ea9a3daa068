"""The results desk takes its keys from the catalogue, so a careless translation could misfile results."""

import re

import pytest

from config.core.languages import offered, speaking
from config.core.text import p_

KEYS = {"White wins": "W", "a draw": "D", "Black wins": "B"}


@pytest.mark.parametrize("language", offered())
def test_the_keys_differ_and_are_free(language):
    with speaking(language):
        keys = [str(p_(f"key for {result}", key)) for result, key in KEYS.items()]
    assert re.fullmatch("[A-Z] [A-Z=] [A-Z]", " ".join(keys))
    assert len(set(keys) - set("AMUX")) == 3
