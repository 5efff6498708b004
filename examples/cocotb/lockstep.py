"""Trains adaline_core beside the reference, and compares every result: python lockstep.py"""

import random
from typing import Any

import cocotb
from adaline import Reference, Register, sources
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb_tools.runner import get_results, get_runner


async def handshake(core: Any, ours: str, theirs: str, **signals: int) -> None:
    for name, value in {**signals, ours: 1}.items():
        core[name].value = value
    await RisingEdge(core.clk)
    while core[theirs].value != 1:
        await RisingEdge(core.clk)
    core[ours].value = 0


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def learns_as_the_reference_does(core: Any) -> None:
    oracle = Reference(rule="adaline", inputs=5, neurons0=3, rate=128, rate_shift=15)
    Clock(core.clk, 10, "ns").start()
    core.rst.value, core.bus_valid.value, core.s_axis_tvalid.value = 1, 0, 0
    await ClockCycles(core.clk, 2)
    core.rst.value, core.bus_write.value, core.m_axis_tready.value = 0, 1, 0
    for address, value in {**oracle.settings, Register.RESTART: 0}.items():
        await handshake(core, "bus_valid", "bus_ready", bus_address=address, bus_wdata=value)

    for _ in range(50):
        inputs, target = [random.randint(-4096, 4096) for _ in range(5)], random.randrange(3)
        core.s_axis_tuser.value = 1 << 16 | target  # bit 16 is the learn bit
        for value in inputs:
            await handshake(core, "s_axis_tvalid", "s_axis_tready", s_axis_tdata=value)
        outputs, winner = oracle.step(inputs, target)
        for output in outputs:
            await handshake(core, "m_axis_tready", "m_axis_tvalid")
            assert core.m_axis_tdata.value[15:0].to_signed() == output
        assert core.m_axis_tdata.value[31:16].to_signed() == winner


if __name__ == "__main__":
    icarus, top = get_runner("icarus"), "adaline_core"
    files = {"sources": sources.VERILOG, "includes": [sources.INCLUDE]}
    icarus.build(hdl_toplevel=top, timescale=("1ns", "1ns"), always=True, **files)
    raise SystemExit(get_results(icarus.test("lockstep", top)) != (1, 0))
