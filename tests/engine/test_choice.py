import os
import subprocess
import sys

import pytest

import gpumod
from gpumod.engine import self_test
from gpumod.engine.gpu import Gpu
from tests.engine import graphs

NETWORK = graphs.protein_like(30)


@pytest.fixture
def quick_self_test(monkeypatch):
    monkeypatch.setattr(self_test, "REMOVALS", 2)


def test_the_device_passes_its_self_test(device, monkeypatch):
    monkeypatch.setattr(device, "magnify", device.magnify)  # which the self-test changes
    kernels = list(device.sharing)
    assert self_test.tested(device).sharing == kernels


def test_a_small_network_never_imports_cupy(tmp_path):
    (tmp_path / "cupy.py").write_text("raise SystemExit('CuPy was imported')")
    script = (
        "import gpumod, networkx; karate = networkx.karate_club_graph(); gpumod.edge_betweenness(karate);"
        "gpumod.commonality(karate); gpumod.p_values(karate); print(gpumod.decompose(karate).device_reason)"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "too short" in done.stdout


def no_cupy(monkeypatch, lanes):
    monkeypatch.setitem(sys.modules, "cupy", None)


def no_driver(monkeypatch, lanes):
    def fail():
        raise RuntimeError("cudaErrorInsufficientDriver")

    monkeypatch.setattr(lanes.cuda.runtime, "getDevice", fail)


def volta_with_cuda_13(monkeypatch, lanes):
    monkeypatch.setattr(lanes, "generation", (7, 0))


def launch_fails(monkeypatch, lanes):
    def fail(*_):
        raise RuntimeError("CUDA_ERROR_ILLEGAL_ADDRESS")

    monkeypatch.setattr(lanes.RawKernel, "__call__", fail)


def wrong_answers(monkeypatch, lanes):
    download = lanes.asnumpy
    off = lambda array: array * 1.000001 if array.dtype == float else array  # noqa: E731
    monkeypatch.setattr(lanes, "asnumpy", lambda buffer: off(download(buffer)))


def kernels_do_nothing(monkeypatch, lanes):
    monkeypatch.setattr(lanes.RawKernel, "__call__", lambda *_: None)


def removal_does_nothing(monkeypatch, lanes):
    launch, count = Gpu.launch, iter(range(200))

    def all_but_removal(self, kernel, *more, **named):
        assert next(count, None) is not None, "the loop never gives up"
        if not kernel.startswith("remove"):
            launch(self, kernel, *more, **named)

    monkeypatch.setattr(Gpu, "launch", all_but_removal)


@pytest.mark.usefixtures("quick_self_test")
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (no_cupy, "pip install"),
        (no_driver, "InsufficientDriver"),
        (volta_with_cuda_13, "cuda12"),
        (launch_fails, "ILLEGAL_ADDRESS"),
        (wrong_answers, "self-test failed"),
        (kernels_do_nothing, "self-test failed"),
        (removal_does_nothing, "self-test failed"),
    ],
)
def test_a_gpu_that_fails_is_not_used(lanes, monkeypatch, fault, words):
    fault(monkeypatch, lanes)
    with pytest.raises(gpumod.DeviceError, match=words):
        gpumod.decompose(NETWORK, device="gpu")


@pytest.mark.usefixtures("quick_self_test")
@pytest.mark.parametrize("generation", [(7, 5), (9, 0)])
def test_a_card_that_lacks_or_refuses_clusters_loses_only_the_wide_teams(lanes, monkeypatch, generation):
    monkeypatch.setattr(lanes, "multiprocessors", 8)
    monkeypatch.setattr(lanes, "generation", generation)
    gpu = Gpu()
    assert ("remove_wide" in gpu.sharing) == (generation == (9, 0))
    monkeypatch.setattr(lanes, "generation", (7, 5))
    assert self_test.tested(gpu).sharing == ["remove_together"]


def test_only_the_blocks_that_surely_fit_are_launched(lanes):
    gpu = Gpu()
    assert (gpu.teams_for("remove_together"), gpu.teams_for("remove_alone")) == (3, 6)


@pytest.mark.parametrize("options", [{"device": "cuda"}, {"threads": 0}, {"threads": -1}, {"threads": 1.5}])
def test_bad_options(options):
    with pytest.raises(gpumod.InputError, match=next(iter(options))):
        gpumod.decompose(NETWORK, **options)
