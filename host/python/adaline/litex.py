"""The core as a LiteX peripheral, and the files of its firmware driver."""

import re
from collections.abc import Iterable
from typing import Any

from litex.gen import LiteXModule
from litex.soc.integration.soc import SoCRegion
from litex.soc.interconnect import stream, wishbone
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourceLevel
from migen import Cat, ClockSignal, Instance, ResetSignal

from adaline.sources import INCLUDE, TREE, VERILOG

DRIVER_SOURCES = sorted([*TREE.glob("driver/peripheral/*.c"), *TREE.glob("model/*.c")])
DRIVER_INCLUDES = [TREE, TREE / "include"]
REGION_BYTES = 256


def _mask(group: str, names: Iterable[str]) -> int:
    """One bit for each of these rules or features, by the names in the manual."""
    header = (INCLUDE / "adaline_registers.vh").read_text()
    bits = dict(re.findall(rf"define ADALINE_{group}_(\w+) (?:\d+'d)?(\d+)", header))
    wanted = {name.upper() for name in ([names] if isinstance(names, str) else names)}
    if unknown := sorted(wanted - bits.keys()):
        raise ValueError(f"there is no {group.lower()} {unknown[0]}; choose from {', '.join(bits)}")
    return sum(1 << int(bits[name]) for name in wanted)


def _family(device: str) -> str:
    """Of the iCE40s, only the UltraPlus has multipliers."""
    if device.startswith("ice40-up"):
        return "ice40"
    return "ecp5" if device.startswith("LFE5") else "generic"


class Adaline(LiteXModule):
    """adaline_wishbone, with its registers on `bus`, samples on `sink` and results on `source`.

    `rules` and `features` are names, such as ["backprop", "nlms"]. Any other keyword is one of the
    Verilog's parameters in lower case, such as lanes=2.
    """

    def __init__(
        self,
        platform: Any,
        *,
        rules: Iterable[str] | None = None,
        features: Iterable[str] | None = None,
        port_lanes: int = 1,
        framed: bool = False,
        **others: Any,
    ) -> None:
        parameters = {"family": _family(platform.device), **others}
        parameters |= {"port_lanes": port_lanes, "framed": int(framed)}
        if rules is not None:
            parameters["rules"] = _mask("RULE", rules)
        if features is not None:
            parameters["features"] = _mask("FEATURE", features)

        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        self.sink = sink = stream.Endpoint(
            [("data", 16 * port_lanes), ("target", 16), ("learn", 1)]
        )
        self.source = source = stream.Endpoint([("data", 32)])
        self.ev = EventManager()
        self.ev.status_met = EventSourceLevel(description="A condition in INTERRUPT holds.")
        self.ev.finalize()

        self.specials += Instance(
            "adaline_wishbone",
            *(_parameter(name, value) for name, value in parameters.items()),
            i_clk=ClockSignal(),
            i_rst=ResetSignal(),
            o_irq=self.ev.status_met.trigger,
            i_wb_cyc_i=bus.cyc,
            i_wb_stb_i=bus.stb,
            i_wb_we_i=bus.we,
            i_wb_adr_i=bus.adr[:6],
            i_wb_sel_i=bus.sel,
            i_wb_dat_i=bus.dat_w,
            o_wb_dat_o=bus.dat_r,
            o_wb_ack_o=bus.ack,
            i_s_axis_tvalid=sink.valid,
            o_s_axis_tready=sink.ready,
            i_s_axis_tdata=sink.data,
            i_s_axis_tuser=Cat(sink.target, sink.learn, [sink.last] if framed else []),
            o_m_axis_tvalid=source.valid,
            i_m_axis_tready=source.ready,
            o_m_axis_tdata=source.data,
            o_m_axis_tlast=source.last,
        )
        platform.add_verilog_include_path(str(INCLUDE))
        for path in VERILOG:
            platform.add_source(str(path))


def _parameter(name: str, value: Any) -> Any:
    # Migen would give a number only the bits that it needs, and the Verilog expects 32.
    if isinstance(value, int) and value < 1 << 31:
        value = Instance.PreformattedParam(str(int(value)))
    return Instance.Parameter(name.upper(), value)


def add_adaline(soc: Any, name: str = "adaline", **parameters: Any) -> Adaline:
    """Adds a core with these parameters. Firmware finds NAME_BASE and NAME_INTERRUPT defined."""
    core = Adaline(soc.platform, **parameters)
    soc.add_module(name=name, module=core)
    region = SoCRegion(origin=soc.mem_map.get(name), size=REGION_BYTES, cached=False)
    soc.bus.add_slave(name, core.bus, region)
    if soc.irq.enabled:
        soc.irq.add(name, use_loc_if_exists=True)
    return core
