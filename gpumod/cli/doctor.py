"""``gpumod doctor``."""

import platform

import click

import gpumod


@click.command()
def doctor() -> None:
    """Say which device will be used and why, and test it."""
    from gpumod.engine.cpu import Cpu
    from gpumod.engine.gpu import Gpu
    from gpumod.engine.run import WIDTHS
    from gpumod.engine.self_test import tested

    click.echo(f"gpumod {gpumod.__version__}, Python {platform.python_version()}, {platform.platform()}")
    cpu = tested(Cpu())
    click.echo(f"{cpu.description}, {cpu.free_bytes() / 1e9:.1f} GB free: self-test passed.")
    try:
        gpu = tested(Gpu())
    except gpumod.DeviceError as error:
        click.echo(f"{error}\n--device auto will use the CPU.")
        return
    widths = " and ".join(WIDTHS[kernel] for kernel in gpu.sharing)
    click.echo(f"{gpu.description}, {gpu.free_bytes() / 1e9:.1f} GB free: self-test passed with {widths}.")
    click.echo(
        "--device auto will start on the CPU, and move a long run to the GPU if it is timed to be faster."
    )
