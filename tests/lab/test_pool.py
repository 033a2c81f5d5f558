import os

import pytest

from selection_lab.analysis.pool import Pool
from selection_lab.analysis.reading import DataError
from selection_lab.analysis.request import Request, Source
from tests.lab.jobs import crash, endless, process_id


class CanceledError(Exception):
    pass


def unwatched(share):
    pass


@pytest.fixture
def pool():
    pool = Pool(size=1)
    yield pool
    if worker := pool.idle.get_nowait():
        worker.stop()


def test_a_refusal_keeps_its_message_and_its_worker(pool):
    worker = pool.run(unwatched, process_id)
    with pytest.raises(DataError, match="Line 2"):
        pool.run(unwatched, Request.run, Request("counts", Source("a", b"y\n0"), {"outcome": "y"}))
    assert pool.run(unwatched, process_id) == worker != os.getpid()


def test_a_fit_waits_while_every_place_is_taken_and_a_canceled_one_frees_its_place(pool):
    def give_up(share):
        raise CanceledError(share)

    def start_another(share):
        if share == 0.5:
            pool.run(give_up, process_id)

    with pytest.raises(CanceledError) as waiting:
        pool.run(start_another, endless)
    assert waiting.value.args == (None,)
    assert pool.run(unwatched, process_id)


def test_a_fit_that_never_ends_is_stopped(pool):
    pool.seconds = 0.3
    with pytest.raises(DataError, match="to give others a turn"):
        pool.run(unwatched, endless)


def test_a_worker_that_dies_is_reported_and_replaced(pool):
    with pytest.raises(DataError, match="stopped unexpectedly"):
        pool.run(unwatched, crash)
    assert pool.run(unwatched, process_id)
