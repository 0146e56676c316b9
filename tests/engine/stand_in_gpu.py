"""A GPU for `auto` to time: the CPU's kernels, at a pace and with a fault of one's choice."""

from gpumod.engine.cpu import Cpu


class StandInGpu(Cpu):
    """`around(kernel, state, launch)` does each launch. The self-test's small networks are left alone."""

    name = "gpu"

    def __init__(self, around, threads=1):
        super().__init__(threads)
        self.around = around

    def compile(self, distance_bytes):
        pass

    def launch(self, kernel, arguments, teams, rounds=1):
        def launch():
            Cpu.launch(self, kernel, arguments, teams, rounds)

        if self.magnify > 1:
            launch()
        else:
            self.around(kernel, arguments, launch)
