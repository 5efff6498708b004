"""Drives adaline_axi with cocotbext-axi, every channel stalling at random, beside the reference."""

import ctypes
import os
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles
from cocotbext import axi

HEADER = (Path(__file__).parents[2] / "include/adaline/registers.h").read_text()
REGISTERS = {name: int(at) for name, at in re.findall(r"ADALINE_REG_(\w+) = (\d+)", HEADER)}
RULES = {name: number for number, name in enumerate(re.findall(r"ADALINE_RULE_(\w+)", HEADER))}
CONDITIONS = re.findall(r"ADALINE_CONDITION_(\w+)", HEADER)
BOTH_WAYS = 3
VALUE_TARGETS, TANH = 2, 4
WEIGHT_MASK, HALF_MASK = 0xFFFFFF, 0xFFFF

reference = ctypes.CDLL(os.environ["ADALINE_REFERENCE"])
reference.adaline_ref_create.restype = ctypes.c_void_p
reference.adaline_ref_step.restype = ctypes.c_uint16


def stalls() -> Iterator[bool]:
    while True:
        yield random.random() < 0.4


class Bench:
    def __init__(self, top: Any) -> None:
        self.top = top
        self.lanes = int(top.LANES.value)
        self.model = ctypes.c_void_p(reference.adaline_ref_create())
        clocking = top.clk, top.rst
        self.bus = axi.AxiLiteMaster(axi.AxiLiteBus.from_prefix(top, "s_axil"), *clocking)
        samples = axi.AxiStreamBus.from_prefix(top, "s_axis")
        results = axi.AxiStreamBus.from_prefix(top, "m_axis")
        self.source = axi.AxiStreamSource(samples, *clocking, byte_size=16)
        self.sink = axi.AxiStreamSink(results, *clocking, byte_size=32)
        writes, reads = self.bus.write_if, self.bus.read_if
        channels = [writes.aw_channel, writes.w_channel, writes.b_channel]
        for channel in [*channels, reads.ar_channel, reads.r_channel, self.source, self.sink]:
            channel.set_pause_generator(stalls())

    async def start(self) -> None:
        self.top.rst.value = 1
        cocotb.start_soon(Clock(self.top.clk, 10, "ns").start())
        await ClockCycles(self.top.clk, 4)
        self.top.rst.value = 0

    async def write(self, name: str, value: int) -> None:
        reply = await self.bus.write(4 * REGISTERS[name], value.to_bytes(4, "little", signed=True))
        assert reply.resp == axi.AxiResp.OKAY

    async def read(self, name: str) -> int:
        reply = await self.bus.read(4 * REGISTERS[name], 4)
        assert reply.resp == axi.AxiResp.OKAY
        return int.from_bytes(reply.data, "little")

    async def status(self) -> set[str]:
        bits = await self.read("STATUS")
        return {name for bit, name in enumerate(CONDITIONS) if bits >> bit & 1}

    async def configure(self, **settings: int) -> None:
        for name, value in {**settings, "RESTART": 0}.items():
            await self.write(name, value)
            assert reference.adaline_ref_write(self.model, REGISTERS[name], value, None) == 0

    async def learn(self, rows: list[int], width: int, outputs: int, targets: range) -> None:
        """`rows` are the lengths of the rows of weights. A filter's must fill whole words."""
        starts = [256 * sum(-(-n // self.lanes) for n in rows[:i]) for i in range(len(rows))]
        before = [random.randrange(-(1 << 19), 1 << 19) for _ in range(sum(rows))]
        weights = (ctypes.c_int32 * len(before))(*before)
        reference.adaline_ref_write_weights(self.model, weights)
        unwritten = iter(before)
        for start, length in zip(starts, rows, strict=True):
            await self.write("WEIGHT_SEEK", start)
            for _ in range(length):
                await self.write("WEIGHT_DATA", next(unwritten))

        expected = []
        for _ in range(25):
            inputs = [random.randrange(-4096, 4096) & HALF_MASK for _ in range(width)]
            target, learn = random.choice(targets), random.random() < 0.8
            self.source.send_nowait(
                axi.AxiStreamFrame(inputs, tuser=learn << 16 | target & HALF_MASK)
            )
            wanted = (ctypes.c_uint16 * outputs)()
            raw = (ctypes.c_uint16 * width)(*inputs)
            verdict = reference.adaline_ref_step(self.model, raw, target, learn, wanted)
            expected.append((list(wanted), verdict))
        for sample in expected:
            assert await self.read("LANES") == self.lanes  # an access in mid-stream
            beats = (await self.sink.recv()).tdata
            assert ([beat & HALF_MASK for beat in beats], beats[-1] >> 16) == sample

        reference.adaline_ref_read_weights(self.model, weights)
        assert list(weights) != before
        held = []
        for start, length in zip(starts, rows, strict=True):
            await self.write("WEIGHT_SEEK", start)
            held += [await self.read("WEIGHT_DATA") for _ in range(length)]
        assert held == [weight & WEIGHT_MASK for weight in weights]


async def started(top: Any) -> Bench:
    bench = Bench(top)
    await bench.start()
    return bench


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def reads_and_writes_take_turns(top: Any) -> None:
    bench = await started(top)
    await bench.write("UNIT", 1234)
    writes = [cocotb.start_soon(bench.write("THRESHOLD", value)) for value in range(1, 13)]
    reads = [cocotb.start_soon(bench.read("THRESHOLD")) for _ in range(12)]
    seen = [await read for read in reads]
    for write in writes:
        await write
    assert seen == sorted(seen) and len(set(seen)) >= 6
    assert (await bench.read("THRESHOLD"), await bench.read("UNIT")) == (12, 1234)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_partial_write_is_refused(top: Any) -> None:
    bench = await started(top)
    await bench.write("UNIT", 4096)
    assert (await bench.bus.write(4 * REGISTERS["UNIT"], b"\x07")).resp == axi.AxiResp.SLVERR
    assert await bench.read("UNIT") == 4096


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_network_learns_as_the_reference_does(top: Any) -> None:
    bench = await started(top)
    shape = {"LAYERS": 2, "INPUTS": 4, "NEURONS0": 3, "NEURONS1": 2, "HIDDEN_ACTIVATION": TANH}
    await bench.configure(RULE=RULES["BACKPROP"], RATE=150, RATE_SHIFT=15, **shape)
    await bench.learn([5, 5, 5, 4, 4], width=4, outputs=2, targets=range(2))


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_filter_learns_as_the_reference_does(top: Any) -> None:
    bench = await started(top)
    taps = 3 * bench.lanes
    shape = {"LAYERS": 1, "INPUTS": taps, "NEURONS0": 1, "TARGETS": VALUE_TARGETS, "DELAY": 2}
    await bench.configure(RULE=RULES["NLMS"], RATE=128, RATE_SHIFT=4, EPSILON_SHIFT=16, **shape)
    await bench.learn([taps], width=1, outputs=1, targets=range(-4096, 4096))


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def an_access_outwaits_a_stalled_stream_and_the_status_does_not(top: Any) -> None:
    bench = await started(top)
    await bench.configure(RULE=RULES["ADALINE"], TARGETS=0, INPUTS=1, NEURONS0=20)
    bench.sink.clear_pause_generator()
    bench.sink.pause = True
    for _ in range(3):
        bench.source.send_nowait(axi.AxiStreamFrame([1], tuser=0))
    await ClockCycles(top.clk, 400)
    assert await bench.status() == {"RESULT"}
    write = cocotb.start_soon(bench.write("THRESHOLD", 77))
    await ClockCycles(top.clk, 3 * int(top.peripheral.TIMEOUT.value))
    assert not write.done()
    bench.sink.pause = False
    await write
    assert await bench.read("THRESHOLD") == 77


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def a_processor_that_takes_no_results_is_refused_and_loses_none(top: Any) -> None:
    bench = await started(top)
    await bench.write("ROUTE", BOTH_WAYS)
    await bench.write("INTERRUPT", 1 << CONDITIONS.index("REFUSED"))
    await bench.configure(RULE=RULES["ADALINE"], INPUTS=1, NEURONS0=20, WEIGHT_FILL=1 << 20)
    for value in range(3):
        await bench.write("SAMPLE_LAST", value)
    assert not top.peripheral.irq.value
    assert (await bench.bus.read(4 * REGISTERS["LANES"], 4)).resp == axi.AxiResp.SLVERR
    assert await bench.status() == {"RESULT", "REFUSED"} and top.peripheral.irq.value
    results = [await bench.read("RESULT") for _ in range(60)]
    assert results == [4096 + value for value in range(3) for _ in range(20)]
    assert await bench.read("LANES") == bench.lanes
