import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import Request

from lessons.catalog import BY_SLUG, COURSE, LESSONS
from selection_lab.player.wire import opening
from selection_lab.server import frames as frames_route
from selection_lab.server.routes import serve_player


def ask(route="frames", **fields):
    query = urlencode(fields, doseq=True).encode()
    request = Request({"type": "http", "query_string": query, "path_params": {"name": route}})
    with ThreadPoolExecutor(1) as thread:  # the browser tests leave an event loop on this one
        return thread.submit(asyncio.run, serve_player(COURSE, request)).result()


def test_a_frame_holds_only_what_differs_from_the_opening_one():
    (frame,) = json.loads(ask(lesson="binary", at="a=0.4", each="b=0.10").body)["frames"]
    assert frame["slots"]["Z"] == "0.1750"
    assert "q" not in frame["slots"]  # halving both chances leaves it at 4/7
    assert opening(BY_SLUG["binary"], "town").rendering.slots["q"] == "0.5714"
    assert "source" not in frame["tables"]


def test_a_busy_server_still_answers_where_the_hand_is(monkeypatch):
    monkeypatch.setattr(frames_route, "_quick_allowance", frames_route.Allowance(0, most=0))
    frames = json.loads(ask(lesson="binary", each=["p=0.50", "p=0.51", "p=0.52"]).body)["frames"]
    assert [frame["slots"]["q"] for frame in frames] == ["0.8000"]
    assert json.loads(ask(lesson="binary", each="p=0.50", guess="").body)["frames"] == []


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "no lesson"),
        ({"lesson": "binary", "at": "p=0.333"}, "0.333"),
        ({"lesson": "binary", "each": "view=town"}, "no control"),
        ({"lesson": "binary", "each": ["p=0.1", "p=7"]}, "runs from"),
        ({"lesson": "binary", "each": ["p=0"] * 60}, "at most 48"),
        ({"lesson": "binary", "at": "p" * 5000}, "longer than"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(fields, cause):
    response = ask(**fields)
    assert response.status_code == 400
    assert cause in response.body.decode()


@given(st.sampled_from(LESSONS), st.data())
def test_any_request_gets_frames_or_a_refusal(lesson, data):
    name = st.sampled_from(list(lesson.parameters))
    text = st.text(max_size=8) | st.sampled_from(["0", "1", "0.5", "2", "1,0"])
    at = urlencode(data.draw(st.dictionaries(name, text, max_size=2)))
    response = ask(lesson=lesson.slug, at=at, each=urlencode({data.draw(name): data.draw(text)}))
    assert response.status_code == 400 or json.loads(response.body)["frames"]
