"""What stops a run, and what a run must survive."""

import multiprocessing
import re
import weakref
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest

import gpumod
from gpumod.engine.state import State
from tests.engine import graphs


@pytest.mark.parametrize("mode", graphs.MODES)
@pytest.mark.parametrize("factor", [1.00001, 1000])
@pytest.mark.parametrize("shape", ["path", "petersen"])
def test_a_failed_flow_check_is_an_error(device, spoil, mode, shape, factor):
    network = graphs.network_from(graphs.SYMMETRIC[shape])
    ones = np.ones(len(network.edges))
    spoil(device, graphs.remove(network, ones, device).order[1], factor)
    with pytest.raises(gpumod.EngineError, match=r"re-routed.*no result"):
        graphs.remove(network, ones, device, mode)


@pytest.mark.parametrize("mode", graphs.MODES)
@pytest.mark.parametrize("factor", [0.999, 1.001])
def test_a_failed_refresh_check_is_an_error(device, spoil, mode, factor):
    """The bridge goes first, and scores fall 64-fold. So a refresh comes before the edge is removed."""
    network = graphs.network_from(nx.barbell_graph(8, 0))
    spoil(device, 0, factor)
    with pytest.raises(gpumod.EngineError, match=r"fresh count.*no result"):
        graphs.remove(network, np.ones(len(network.edges)), device, mode)


def test_too_little_memory_is_refused_before_any_work(device, launches, monkeypatch):
    network = graphs.network_from(nx.cycle_graph(30_000))
    monkeypatch.setattr(device, "free_bytes", lambda: 10**9)
    seen = launches(device)
    with pytest.raises(gpumod.DeviceError, match=r"30,000 proteins.*1\.00 GB free") as refusal:
        graphs.remove(network, np.ones(30_000), device)
    assert float(re.search(r"needs ([\d.]+) GB", str(refusal.value))[1]) == pytest.approx(1.8, abs=0.05)
    assert not seen


def test_memory_is_the_sum_of_the_components_squares(fast_device, monkeypatch):
    network = graphs.network_from(nx.disjoint_union_all([nx.cycle_graph(100)] * 100))
    monkeypatch.setattr(fast_device, "free_bytes", lambda: 10**7)  # a tenth of 10,000 squared
    assert graphs.remove(network, np.ones(10_000), fast_device).splits.sum() == 9900


@pytest.mark.parametrize("name", ["cpu", "auto"])
def test_a_refresh_frees_the_old_layout_before_it_makes_the_new(monkeypatch, name):
    states, alive, start = weakref.WeakSet(), [], State.__init__

    def watched(self, *arguments, **named):
        alive.append(len(states))
        states.add(self)
        start(self, *arguments, **named)

    monkeypatch.setattr(State, "__init__", watched)
    gpumod.decompose(graphs.protein_like(200), device=name, progress=lambda _: None)
    assert len(alive) > 1 and not any(alive)


def test_a_component_past_the_limit_is_refused(device, monkeypatch):
    monkeypatch.setattr(device, "free_bytes", lambda: 10**12)
    with pytest.raises(gpumod.InputError, match=r"70,000 proteins.*GB.*limit"):
        graphs.remove(graphs.network_from(nx.cycle_graph(70_000)), np.ones(70_000), device)


def order_of(seed):
    network = graphs.protein_like(700, seed)
    return graphs.remove(network, np.ones(len(network.edges)), graphs.crowded_cpu(2)).order.tolist()


def test_runs_in_several_python_threads():
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(order_of, range(3))) == [order_of(seed) for seed in range(3)]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")  # of the threads that NumPy keeps
def test_a_child_that_is_forked_after_a_run():
    expected, context = order_of(0), multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(order_of(0)), daemon=True)
    child.start()
    assert answers.get(timeout=60) == expected
    child.join()


def test_progress_rises_to_the_number_of_edges():
    network, heard = graphs.protein_like(60), []
    gpumod.decompose(network, device="cpu", progress=lambda step: heard.append(step[:2]))
    assert heard == sorted(heard)
    assert heard[-1] == (len(network.edges),) * 2
