"""The GPU's multi-lane code, launched by the real gpu.py, on emulated lanes."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gpumod.engine import self_test
from gpumod.engine.gpu import Gpu
from gpumod.engine.source import INTS, LANES
from tests.engine import graphs, recount


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow], max_examples=30)
@given(network=graphs.networks, method=st.sampled_from(["bcd", "gn"]))
def test_small_graphs(way, network, method):
    graphs.check(network, method, *way)


def test_distances_that_outgrow_a_byte(way):
    network = graphs.network_from(nx.cycle_graph(260), seed=0)
    found = graphs.remove(network, np.ones(260), *way)
    recount.assert_steps(network, np.ones(260), found, range(260))


@pytest.mark.parametrize(("multiprocessors", "size"), [(3, 60), (16, 150)])
def test_more_owners_than_teams(lanes, launches, monkeypatch, multiprocessors, size):
    """With clusters, some of the owners of one launch get a wide team and the rest a block."""
    monkeypatch.setattr(lanes, "multiprocessors", multiprocessors)
    network, wide = graphs.network_from(nx.gnm_random_graph(size, 2 * size + 10, seed=0)), multiprocessors > 8
    gpu, queues = graphs.gpu_of_one_width(wide), []
    launches(
        gpu, lambda kernel, state: queues.append(state.download("queue")) if "remove" in kernel else None
    )
    monkeypatch.setattr("gpumod.engine.state.CALL_SECONDS", 0)  # a removal to a call
    found = graphs.remove(network, np.ones(len(network.edges)), gpu, "together")
    recount.assert_steps(network, np.ones(len(network.edges)), found, range(len(network.edges)))

    lengths, (narrow_draws, wide_draws) = (
        np.array(queues).T[: INTS["GRADES"]],
        np.array(queues).T[INTS["GRADES"] :][:2],
    )
    # Each team draws one ticket in vain.
    assert np.any(
        (narrow_draws > gpu.teams) & (wide_draws > 2 * wide if wide else lengths.sum(0) > gpu.teams)
    )
    assert network.degrees.max() > lanes.warp_size * lanes.most_warps


def test_blocks_of_their_real_size(lanes, monkeypatch, way):
    gpu, mode = way
    wide = gpu.sharing == ["remove_wide"]
    monkeypatch.setattr(lanes, "warp_size", 32)
    monkeypatch.setattr(lanes, "most_warps", 2 if wide else 32)
    gpu.teams = 8 if wide else 1
    graphs.check(graphs.network_from(nx.wheel_graph(6)), "bcd", gpu, mode)


def test_the_self_test_passes_and_reaches_every_kernel_in_both_builds(lanes, launches, monkeypatch):
    monkeypatch.setattr(lanes, "multiprocessors", 8)
    seen = launches(gpu := Gpu())
    assert self_test.tested(gpu).sharing == ["remove_wide", "remove_together"]
    one_build = {"commonality", "p_values"}
    assert set(seen) == {
        (kernel, width) for kernel in LANES for width in ([1] if kernel in one_build else [1, 2])
    }
    assert "graph" in lanes.calls


def test_a_removal_is_five_launches_with_no_transfer_or_synchronisation(lanes, monkeypatch):
    """However many pieces lose an edge in it."""
    monkeypatch.setattr("gpumod.engine.state.CALL_SECONDS", 1e9)  # so that no clock sets the pace
    gpu, calls = Gpu(), {}
    launch = gpu.launch

    def counted(kernel, state, teams, rounds=1):
        lanes.calls.clear()
        launch(kernel, state, teams, rounds)
        if kernel == "remove_together":
            calls[rounds] = list(lanes.calls)

    monkeypatch.setattr(gpu, "launch", counted)
    graphs.check(
        graphs.network_from(nx.disjoint_union_all([nx.complete_graph(9)] * 3)), "gn", gpu, "together"
    )
    assert max(calls) >= 16
    for rounds, made in calls.items():
        assert made[-1] == "synchronize"
        assert Counter(made[:-1]) == Counter({"launch remove_together": 5 * rounds, "graph": rounds - 1})
