"""What a package must carry apart from code. CI runs this against a wheel and against a git install."""

import re
from urllib.request import Request

import pytest

from tests.servers import Visitor, running

pytestmark = [pytest.mark.process, pytest.mark.long]

PAIRING = {"nl": "indeling", "fr": "appariement", "da": "rundelægning", "tr": "eşlendirme"}


def test_it_has_its_languages_manual_and_styles(tmp_path):
    with running(tmp_path, "serve", "--port", "0") as server:
        visitor = Visitor(server.url)
        visitor.become_administrator(server.setup_link)
        for language, word in PAIRING.items():
            request = Request(f"{server.url}/events/new/", headers={"Accept-Language": language})
            with visitor.opener.open(request) as response:
                page = response.read().decode()
            assert f'<html lang="{language}"' in page
            assert word in page.lower()
        assert "tie-break" in visitor.get("/help/arbiter/")
        assert "--accent" in visitor.get(re.search(r'"(/static/[^"]*/site\.css)"', page)[1])
