"""The whole order of removal, against an oracle that recomputes everything in fractions."""

from fractions import Fraction
from functools import cache

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gpumod
from gpumod.engine.cpu import vector_levels
from tests.engine import graphs, oracle, recount

methods = st.sampled_from(["bcd", "gn"])
each_method = pytest.mark.parametrize("method", ["bcd", "gn"])
each_mode = pytest.mark.parametrize("mode", graphs.MODES)


def squares_of(network, divisors):
    return {pair: Fraction(d) ** 2 for pair, d in zip(oracle.pairs_of(network), divisors, strict=True)}


@each_mode
@each_method
@given(network=graphs.random_networks())
def test_random_graphs(device, method, mode, network):
    graphs.check(network, method, device, mode)


@each_mode
@each_method
def test_symmetric_graphs(device, method, mode):
    for graph in graphs.SYMMETRIC.values():
        for seed in (None, 1):
            graphs.check(graphs.network_from(graph, seed), method, device, mode)


@each_mode
def test_the_modes_reach_their_kernels(launches, mode):
    seen = launches(cpu := graphs.crowded_cpu(2))
    graphs.check(graphs.network_from(nx.petersen_graph()), "gn", cpu, mode)
    assert (f"remove_{mode}", 1) in seen


@each_mode
@given(network=graphs.networks, method=methods)
def test_two_byte_distances(device, mode, network, method):
    with graphs.two_byte_distances():
        graphs.check(network, method, device, mode)


@given(network=graphs.networks, seed=st.integers(0, 99))
def test_any_divisors(device, network, seed):
    """Confidences give divisors that span orders of magnitude, so scores fall far and often."""
    divisors = 10.0 ** np.random.default_rng(seed).integers(-6, 1, len(network.edges))
    oracle.assert_exact(network, squares_of(network, divisors), graphs.remove(network, divisors, device))


@given(network=graphs.networks, method=methods, mode=st.sampled_from(list(graphs.MODES)), n=st.integers(1, 9))
def test_any_number_of_threads(network, method, mode, n):
    graphs.check(network, method, graphs.crowded_cpu(n), mode)


@given(network=graphs.networks, method=methods, shuffler=st.randoms(use_true_random=False))
def test_rows_in_any_order_and_direction(network, method, shuffler):
    pairs = oracle.pairs_of(network)
    rows = [tuple(network.proteins[end] for end in shuffler.sample(pair, 2)) for pair in pairs]
    shuffler.shuffle(rows)
    if rows:
        found = gpumod.decompose(rows, method, device="cpu").decomposition
        oracle.assert_exact(network, oracle.squared_divisors(pairs, method), found)


@each_mode
@pytest.mark.parametrize("size", [125, 127, 255, 258])
def test_distances_that_outgrow_a_byte(device, mode, size):
    """A ring's first removal doubles its longest distance."""
    network = graphs.network_from(nx.cycle_graph(size), seed=size)
    found = graphs.remove(network, np.ones(size), device, mode)
    recount.assert_steps(network, np.ones(size), found, range(size))


@each_mode
def test_distances_widen_in_mid_run(device, launches, mode):
    """A hub keeps a ring of 300 short, until its spokes have gone."""
    graph = nx.cycle_graph(300)
    graph.add_edges_from((300, end) for end in range(0, 300, 30))
    network = graphs.network_from(graph)
    divisors = np.where(network.edges[:, 1] == 300, 0.01, 1)
    seen = launches(device)
    found = graphs.remove(network, divisors, device, mode)
    widths = [width for kernel, width in seen if kernel.startswith("remove")]
    assert widths[0] == 1
    assert 2 in widths
    recount.assert_steps(network, divisors, found, range(len(divisors)))


@pytest.fixture(params=["bcd", "gn"])
def large(request):
    return _checked_large(request.param)


@cache
def _checked_large(method):
    """Enough for the CPU's threads to share a removal, and for its widest vectors; checked at every step."""
    network, cpu = graphs.protein_like(700), graphs.crowded_cpu(1, "plain")
    divisors = graphs.divisors_of(network, method, cpu)
    found = graphs.remove(network, divisors, cpu)
    recount.assert_steps(network, divisors, found, range(len(divisors)))
    recount.assert_splits(network, found)
    return network, divisors, found


def assert_same(found, expected):
    for column, expected_column in zip(found, expected, strict=True):
        np.testing.assert_allclose(column, expected_column, rtol=1e-9)


@each_mode
def test_a_large_graph(fast_device, large, mode):
    network, divisors, expected = large
    assert_same(graphs.remove(network, divisors, fast_device, mode), expected)


@pytest.mark.parametrize("threads", [2, 3, 8])
def test_threads_share_a_removal(large, launches, threads):
    network, divisors, expected = large
    seen = launches(cpu := graphs.crowded_cpu(threads))
    assert_same(graphs.remove(network, divisors, cpu), expected)
    assert ("remove_together", 1) in seen


@pytest.mark.parametrize("level", vector_levels())
def test_every_vector_level_in_both_widths(large, level):
    network, divisors, expected = large
    assert_same(graphs.remove(network, divisors, graphs.crowded_cpu(2, level)), expected)
    with graphs.two_byte_distances():
        assert_same(graphs.remove(network, divisors, graphs.crowded_cpu(2, level)), expected)


@each_mode
@pytest.mark.parametrize("inside", [True, False])
def test_the_edge_of_a_tie_is_judged_on_fresh_scores(device, spoil, mode, inside):
    """At the second step the first edge is 2e-11 inside a tie, or outside. Rounding, made worse here,
    must not carry it across."""
    network = graphs.network_from(nx.complete_bipartite_graph(3, 4))
    pairs, sign = oracle.pairs_of(network), 1 if inside else -1
    flows = oracle.betweenness(frozenset(pairs[:-1]))
    divisors = np.full(len(pairs), 2.0)
    divisors[-1] = 0.1
    divisors[5] = flows[pairs[5]] / 10
    divisors[0] = flows[pairs[0]] / (10 * (1 - 1e-9 + sign * 2e-11))
    spoil(device, 0, 1 - sign * 1e-10)
    found = graphs.remove(network, divisors, device, mode)
    assert found.order[:2].tolist() == [11, 0 if inside else 5]
    oracle.assert_exact(network, squares_of(network, divisors), found)


def test_ties_are_settled_within_each_component_first(device):
    """The first edge is tied with the best of its own component, but not with the best of all."""
    network = graphs.network_from(nx.Graph([(0, 1), (1, 2), (3, 4), (4, 5)]))
    divisors = np.array([1 + 1.4e-9, 1 + 0.7e-9, 1, 2])
    found = graphs.remove(network, divisors, device)
    assert found.order[0] == 2
    oracle.assert_exact(network, squares_of(network, divisors), found)
