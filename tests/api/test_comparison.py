import os
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import networkx as nx
import pandas as pd
import pytest

import gpumod
from gpumod.api import batches, workers
from gpumod.errors import DeviceError, InputError

CAVES = {f"caves{size}": nx.connected_caveman_graph(4, size) for size in (4, 5)}
TRUTH = [range(start, start + 4) for start in range(0, 16, 4)]


def assert_same(table, expected):
    pd.testing.assert_frame_equal(table.drop(columns="seconds"), expected.drop(columns="seconds"))


@pytest.fixture
def ran(monkeypatch):
    """The methods that are really run."""
    methods = []

    timed = batches._timed

    def watched(jobs, *more):
        methods.extend(job.plan.name for job in jobs)
        return timed(jobs, *more)

    monkeypatch.setattr(batches, "_timed", watched)
    return methods


def test_one_row_per_run_and_one_run_without_a_seed():
    methods = ["bcd", "louvain", ("ecc2", {"parts": 2})]
    table = gpumod.compare(CAVES, methods, seeds=[3, 4], reference=TRUTH, merge_cutoff=None)
    assert table["method"].tolist() == ["bcd", "louvain", "louvain", "ecc2"] * 2
    assert table["seed"].tolist()[:4] == [pd.NA, 3, 4, pd.NA]
    assert table["options"].tolist()[:4] == ["", "", "", "parts=2"]
    result = gpumod.decompose(CAVES["caves5"], "louvain", seed=4)
    assert table.iloc[6].to_dict().items() >= result.summary.items()
    assert table["composite"][6] == gpumod.evaluate(result, TRUTH)["composite"]


def test_the_plainest_ways_to_ask(tmp_path):
    pairs = list(CAVES["caves4"].edges)
    table = gpumod.compare(pairs, "bcd, mcl", filter=None, seed=1)
    assert table[["method", "interactions"]].values.tolist() == [["bcd", 24], ["mcl", 24]]
    assert gpumod.compare([pairs, pairs[:5]], "bcd")["interactions"].tolist() == [24, 5]
    (tmp_path / "one.txt").write_text("A B\nB C\n")
    assert gpumod.compare(tmp_path.glob("*.txt"), "bcd")["network"].tolist() == ["one.txt"]


def test_the_rivals_of_bts_get_its_error_too():
    graph = CAVES["caves4"]
    table = gpumod.compare(graph, ["bts", "newman-fast"])
    expected = [gpumod.partition_error(graph, gpumod.decompose(graph, name)) for name in table["method"]]
    assert table["error"].tolist() == pytest.approx(expected)


def test_a_restart_skips_finished_runs(tmp_path, ran):
    def interrupt(step):
        if step.done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gpumod.compare(CAVES, ["bcd", "gn"], folder=tmp_path, progress=interrupt)
    table = gpumod.compare(CAVES, ["bcd", "gn"], folder=tmp_path)
    assert sorted(ran) == ["bcd", "bcd", "gn", "gn"]
    (tmp_path / "runs" / table["run"][0] / "result.npz").write_bytes(b"")
    assert_same(gpumod.compare(CAVES, ["bcd", "gn"], folder=tmp_path), table)
    assert ran[4:] == ["bcd"]
    assert_same(gpumod.compare(CAVES, ["bcd", "gn"]), table)


def test_a_run_is_not_reused_for_other_input_or_options(tmp_path, ran):
    square = [("A", "B", 0.9), ("B", "C", 0.1), ("C", "D", 0.9), ("A", "D", 0.1)]
    gpumod.compare({"n": square}, "bcd", folder=tmp_path)
    for count, (network, options) in enumerate(
        [
            (square[1:], {}),
            ([(a.lower(), b.lower(), w) for a, b, w in square], {}),
            (square, {"weighted": False}),
            ([(a, b, 1 - w) for a, b, w in square], {"weighted": True}),
            (square, {"merge_cutoff": 0.9}),
            (square, {"filter": True}),
            (square, {"filter": {"cutoff": 1}}),
        ],
        2,
    ):
        with pytest.raises(InputError, match="--overwrite"):
            gpumod.compare({"n": network}, "bcd", folder=tmp_path, **options)
        gpumod.compare({"n": network}, "bcd", folder=tmp_path, overwrite=True, **options)
        assert len(ran) == count


def test_a_table_may_grow_but_an_edited_one_stays(tmp_path):
    gpumod.compare(CAVES, "bcd", folder=tmp_path)
    assert len(gpumod.compare(CAVES, ["bcd", "gn"], folder=tmp_path)) == 4
    (tmp_path / "comparison.tsv").write_text("mine")
    with pytest.warns(gpumod.GpumodWarning, match="was edited"):
        gpumod.compare(CAVES, ["bcd", "gn"], folder=tmp_path)
    assert (tmp_path / "comparison.edited.tsv").read_text() == "mine"


def test_an_input_is_not_written_over(tmp_path):
    gpumod.compare(CAVES, "bcd", folder=tmp_path)
    (table := tmp_path / "comparison.tsv").write_text("1 2 3\n4 5 6\n")
    with pytest.raises(InputError, match="is an input"):
        gpumod.compare(CAVES, "bcd", reference=table, folder=tmp_path, overwrite=True)


def test_a_failed_run_does_not_lose_the_others(tmp_path):
    table = gpumod.compare(CAVES, ["bcd", "louvain"], parts=18, folder=tmp_path)
    assert table["failure"].notna().tolist() == [True, False, False, False]
    assert "--parts must be" in table["failure"][0]
    assert len(list((tmp_path / "runs").iterdir())) == 3


def test_mistakes_come_before_any_run(ran, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    for options, message in [
        ({"inflation": 2}, "None of these methods has the option --inflation"),
        ({"reference": [list("XYZ")]}, "caves4: .*share none"),
        ({"seeds": 0}, "one seed"),
        ({"seeds": 2.5}, "a whole number"),
        ({"seeds": 2, "seed": 1}, "not both"),
        ({"workers": 0}, "--workers"),
        ({"workers": 2}, "need Dask"),
    ]:
        with pytest.raises(InputError, match=message):
            gpumod.compare(CAVES, "bcd", **options)
    assert not ran


def test_a_local_cluster_and_one_worker_per_gpu(monkeypatch):
    distributed = pytest.importorskip("distributed")
    serial = gpumod.compare(CAVES, "ecc2")
    assert_same(gpumod.compare(CAVES, "ecc2", workers=2), serial)

    asked = []

    def stand_in(**options):
        asked.append(options["n_workers"])
        return distributed.LocalCluster(**options)

    monkeypatch.setitem(sys.modules, "dask_cuda", SimpleNamespace(LocalCUDACluster=stand_in))
    assert_same(gpumod.compare(CAVES, "ecc2", workers=1, device="gpu"), serial)
    assert asked == [1]


def test_a_failed_start_of_dask_cuda_is_one_message(monkeypatch):
    pytest.importorskip("distributed")

    def fail(**_):
        raise RuntimeError("NVML Shared Library Not Found")

    monkeypatch.setitem(sys.modules, "dask_cuda", SimpleNamespace(LocalCUDACluster=fail))
    with pytest.raises(DeviceError, match=r"could not start.*NVML"):
        gpumod.compare(CAVES, "ecc2", workers=2, device="gpu")


@pytest.mark.parametrize(("visible", "expected"), [(None, ["0", "1"]), ("5", ["", "5"])])
def test_no_two_workers_share_a_gpu(monkeypatch, visible, expected):
    distributed = pytest.importorskip("distributed")
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    if visible:
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", visible)
    with workers._local_cluster(2, on_gpus=False) as cluster, distributed.Client(cluster) as client:
        assert sorted(client.run(partial(os.getenv, "CUDA_VISIBLE_DEVICES")).values()) == expected


def test_runs_that_may_use_a_gpu_go_side_by_side_and_fail_alone(monkeypatch):
    networks = {name: [(a, b, 0.5) for a, b in graph.edges] for name, graph in CAVES.items()}
    networks["tiny weight"] = [("A", "B", 1e-200)]
    compare = partial(gpumod.compare, networks, [("bcd", {"weighted": True}), "gn", "ecc2"])
    expected, sizes, timed = compare(device="cpu"), [], batches._timed
    monkeypatch.setattr(batches, "may_use_gpu", lambda _: True)
    monkeypatch.setattr(batches.Plan, "most_side_by_side", 32)
    monkeypatch.setattr(batches, "_timed", lambda jobs, *more: sizes.append(len(jobs)) or timed(jobs, *more))
    assert_same(compare(), expected)
    assert sizes == [3, 1, 1, 1, 3, 1, 1, 1]
    assert expected["failure"].count() == 1


@pytest.mark.parametrize("method", ["mcl", "bts", "pinkert", "newman-fast"])
def test_no_code_is_compiled_or_loaded_within_a_runs_seconds(method):
    script = f"""
import networkx, numba, gpumod, gc
from gpumod.api import batches
counts = []
def perf_counter():
    loops = [each for each in gc.get_objects() if type(each) is numba.core.registry.CPUDispatcher]
    counts.append(sum(len(loop.signatures) for loop in loops))
    return len(counts)
batches.perf_counter = perf_counter
gpumod.compare([networkx.powerlaw_cluster_graph(300, 4, 0.5, seed=0)], "{method}")
assert counts[0] == counts[1] > 0, counts
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_worker_killed_midway_changes_nothing(tmp_path):
    distributed = pytest.importorskip("distributed")
    networks = {f"n{seed}": nx.powerlaw_cluster_graph(250, 3, 0.5, seed=seed) for seed in range(8)}
    with ExitStack() as stack:
        place = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
        cluster = stack.enter_context(distributed.LocalCluster(n_workers=0, dashboard_address=None, **place))
        address = cluster.scheduler_address
        workers = {}
        for name in ("one", "two"):
            command = [sys.executable, "-m", "distributed.cli.dask_worker", address, "--name", name]
            command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
            workers[name] = stack.enter_context(subprocess.Popen(command, cwd=tmp_path))
            stack.callback(workers[name].kill)
        cluster.wait_for_workers(2, timeout=60)
        killed = []

        def kill_a_busy_worker(step):
            busy = [worker.name for worker in list(cluster.scheduler.workers.values()) if worker.processing]
            if step.done >= 3 and busy and not killed:
                killed.append(busy[0])
                workers[busy[0]].kill()

        table = gpumod.compare(
            networks, ["bcd", "gn"], scheduler=address, threads=1, progress=kill_a_busy_worker
        )
    assert killed
    assert_same(table, gpumod.compare(networks, ["bcd", "gn"], threads=1))


@pytest.mark.parametrize("measure", ["compsite", "unannotated_share", "method", "complexes_modules"])
def test_a_measure_that_no_run_can_have_is_refused_before_any_run(ran, measure):
    with pytest.raises(InputError, match=f"No run has the measure '{measure}'.* composite,"):
        gpumod.compare(CAVES, "gn", reference=TRUTH, rank_by=measure)
    assert not ran


def test_every_column_of_numbers_can_rank(tmp_path):
    networks = {"caves": nx.disjoint_union(CAVES["caves4"], nx.complete_bipartite_graph(8, 8))}
    compare = partial(gpumod.compare, networks, "ecc2,bts", reference=TRUTH, folder=tmp_path)
    measures = compare().drop(columns="seed").select_dtypes("number").dropna(axis=1, how="all").columns
    assert {"candidates", "complexes_f1", "bi_sparse_holding", "nmi"} <= set(measures)
    for measure in measures:
        assert gpumod.ranking(compare(rank_by=measure))["measure"][0] == measure


def test_a_table_that_is_ranked_by_a_minor_measure_has_a_report(tmp_path):
    table = gpumod.compare(CAVES, "gn", rank_by="mean_size")
    page = gpumod.write_report(table, tmp_path / "report.html").read_text("utf-8")
    assert "ranked by mean_size, highest first" in page
