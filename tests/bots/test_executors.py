"""A seed gives one result wherever the hands are played."""

from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing import get_context

import pytest

from poker_rules import Rules
from poker_rules.bots import BotError, MatchError, equity_bot, play_match, random_bot
from poker_rules.errors import PluginError

from .players import Moody, crasher, folder


@pytest.fixture(scope="module")
def threads():
    with ThreadPoolExecutor(3) as pool:
        yield pool


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        yield pool


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # The scheduler serves its health pages even with the dashboard off.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=tmp_path_factory.mktemp("dask"),
    )
    with cluster, distributed.Client(cluster) as client:
        yield client.get_executor()


@pytest.fixture(params=["threads", "processes", pytest.param("dask", marks=pytest.mark.slow)])
def executor(request):
    return request.getfixturevalue(request.param)


@pytest.mark.slow
@pytest.mark.parametrize("duplicate", [False, True])
def test_results_faults_and_histories_are_those_of_one_core(executor, duplicate, tmp_path):
    def outcome(name, **where):
        bots = [random_bot, equity_bot, Moody(), crasher]
        path = tmp_path / name
        options = {"duplicate": duplicate, "on_fault": "check_or_fold", "histories": path}
        result = play_match(bots, 24, rng=5, chunk_size=4, **options, **where)
        assert result.faults
        return result, result.to_dict(), path.read_bytes()

    assert outcome("there.phhs", executor=executor, backlog=4) == outcome("here.phhs")


def test_the_fault_that_stops_a_match_is_the_first(executor):
    faults = []
    for where in None, executor:
        with pytest.raises(BotError) as caught:
            play_match([random_bot, crasher], 20, rng=2, executor=where)
        faults.append(caught.value)
    here, there = faults
    assert (str(here), here.hand.view(0)) == (str(there), there.hand.view(0))
    assert there.__cause__ or "in crasher" in there.__notes__[0]
    with pytest.raises(RuntimeError):
        there.retry(crasher)


def test_a_match_runs_again_at_once_after_it_was_interrupted(executor):
    def interrupt(done):
        raise KeyboardInterrupt

    match = partial(play_match, [random_bot, folder], 12, rng=1, chunk_size=1)
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt):
            match(executor=executor, progress=interrupt)
        assert match(executor=executor) == match()


def test_a_bot_that_cannot_reach_a_process_is_explained(processes):
    with pytest.raises(MatchError, match="top level of a module") as refusal:
        play_match([folder, lambda view: folder(view)], 2, executor=processes)
    assert refusal.value.code == "executor_failed"


@pytest.mark.parametrize(("error", "cancelled"), [(BrokenProcessPool, 0), (OSError, 3)])
def test_waiting_chunks_are_cancelled_unless_a_broken_pool_will_fail_them(error, cancelled):
    first, *waiting = futures = [Future() for _ in range(4)]
    first.set_exception(error("a worker died"))

    class Failing(Executor):
        def submit(self, *_):
            return futures.pop(0)

    with pytest.raises(MatchError, match="a worker died"):
        play_match([folder, folder], 4, chunk_size=1, executor=Failing())
    assert sum(future.cancelled() for future in waiting) == cancelled


def test_a_plug_ins_failure_is_blamed_on_neither_bot_nor_executor(threads):
    class Broken:
        def transfers(self, outcome):
            raise KeyError

    with pytest.raises(PluginError):
        play_match([folder, folder], 2, rules=Rules(bonuses=[Broken()]), executor=threads)


class Stalled(Executor):
    """It plays the first chunk, and leaves the others waiting."""

    def __init__(self):
        self.futures = []

    def submit(self, function, *arguments):
        self.futures.append(Future())
        if len(self.futures) == 1:
            self.futures[0].set_result(function(*arguments))
        return self.futures[-1]


def test_only_a_backlog_is_submitted_and_ctrl_c_cancels_it():
    def interrupt(done):
        raise KeyboardInterrupt

    executor = Stalled()
    with pytest.raises(KeyboardInterrupt):
        play_match([folder, folder], 10**12, executor=executor, backlog=5, progress=interrupt)
    assert [future.cancelled() for future in executor.futures] == [False, True, True, True, True]
