"""A real Dask scheduler and real worker processes, on loopback."""

import json
import os
import signal
import socket

import pytest

import rules_engine
from rules_engine import RulesEngineError
from rules_engine.simulation import cluster, simulate

import support

distributed = pytest.importorskip("distributed")


def local_cluster(workers, processes):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        processes=processes,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def address():
    with local_cluster(2, processes=True) as running:
        yield running.scheduler_address


def test_the_verb_takes_a_plugin_file_to_the_cluster(address, trouble, tmp_path):
    run = ["simulate", "tictactoe", "--games", 60, "--seed", 1, "--plugin", trouble, "--json"]
    done = support.run(*run, "--bot", f"trouble:trail={tmp_path}", "--scheduler", address)
    assert (done.returncode, done.stderr) == (0, "")
    with distributed.Client(address) as client:
        workers = set(client.run(os.getpid).values())
    players = {int(path.name) for path in tmp_path.iterdir()}
    assert players
    assert players <= workers
    rules = rules_engine.load("tictactoe", plugins=[trouble])
    alone = simulate(rules, 60, bots="trouble", seed=1, jobs=1).as_dict()
    assert json.loads(done.stdout) | {"seconds": 0, "bots": 0} == alone | {"seconds": 0, "bots": 0}


def test_a_plugin_that_raises_on_a_worker_is_reported_as_it_is_here(address, trouble):
    rules = rules_engine.load("tictactoe", plugins=[trouble])
    run = {"games": 200, "bots": {"type": "trouble", "how": "raise"}, "seed": 1}
    with pytest.raises(rules_engine.PluginError, match=r"seed \d+") as here:
        simulate(rules, **run, jobs=1)
    with cluster.connect(address) as (executor, _), pytest.raises(here.type) as there:
        simulate(rules, **run, executor=executor)
    assert str(there.value) == str(here.value)


def test_a_workers_address_is_refused(address):
    with distributed.Client(address) as client:
        connecting = cluster.connect(next(iter(client.nthreads())))
    with pytest.raises(RulesEngineError, match="a worker's address"), connecting:
        pass


def test_a_worker_killed_in_mid_run_changes_nothing(address, trouble, tmp_path):
    rules = rules_engine.load("tictactoe", plugins=[trouble])
    trouble.unlink()  # the workers get the source, not the path
    expected, records, killed = [], [], []
    simulate(rules, 80, bots="trouble", seed=1, jobs=1, on_game=expected.append)

    def kill_one(record):
        records.append(record)
        if len(records) == 10:
            killed.append(int(next(tmp_path.iterdir()).name))
            os.kill(killed[0], getattr(signal, "SIGKILL", signal.SIGTERM))

    bot = {"type": "trouble", "pause": 0.002, "trail": str(tmp_path)}
    with distributed.Client(address) as client:
        executor = client.get_executor()
        simulate(rules, 80, bots=bot, seed=1, executor=executor, jobs=2, on_game=kill_one)
        assert killed[0] not in client.run(os.getpid).values()
    assert records == expected


@pytest.mark.parametrize("silent", [False, True])
def test_an_unreachable_scheduler_is_refused(monkeypatch, silent):
    monkeypatch.setattr(cluster, "_PATIENCE", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        if silent:
            closed.listen()
        connecting = cluster.connect(f"tcp://127.0.0.1:{closed.getsockname()[1]}")
        with pytest.raises(RulesEngineError, match="cannot reach the scheduler"), connecting:
            pass


def test_an_adaptive_cluster_gets_the_work_that_starts_its_workers(monkeypatch, capsys):
    monkeypatch.setattr(cluster, "_PATIENCE", 1)
    with local_cluster(0, processes=False) as empty:
        empty.adapt(minimum=0, maximum=1, interval="100ms")
        with cluster.connect(empty.scheduler_address) as (executor, jobs):
            assert "waiting for the scheduler" in capsys.readouterr().err
            assert simulate("tictactoe", 5, executor=executor, jobs=jobs).games == 5
