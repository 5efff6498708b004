"""A RISC-V SoC with the core, for the iCEBreaker.

Usage: soc.py FOLDER, which holds an exported wine.h. This compiles the firmware into the ROM, and
writes the SoC's Verilog and LiteX's build script to FOLDER/gateware.
"""

import logging
import subprocess
import sys
from pathlib import Path

import litex
from adaline.litex import DRIVER_INCLUDES, DRIVER_SOURCES, add_adaline
from litex.soc.cores.clock import iCE40PLL
from litex.soc.cores.ram import Up5kSPRAM
from litex.soc.integration import export
from litex.soc.integration.common import get_mem_data
from litex.soc.integration.soc import SoCRegion
from litex.soc.integration.soc_core import SoCCore
from litex_boards.platforms import icebreaker
from migen import ClockDomain

HERE = Path(__file__).parent
LITEX = Path(litex.__file__).parent / "soc"
CLOCK_HZ = 24_000_000
ROM_BYTES, RAM_BYTES = 8 * 1024, 64 * 1024
COMPILER_OPTIONS = """
    -march=rv32i -misa-spec=2.2 -mabi=ilp32 -std=gnu11 -Wall -Wextra -Werror
    -ffreestanding -nostdlib -Os -flto -msave-restore -Wl,--gc-sections
"""


def make_soc() -> SoCCore:
    platform = icebreaker.Platform()
    soc = SoCCore(
        platform,
        CLOCK_HZ,
        cpu_type="serv",
        integrated_rom_size=ROM_BYTES,
        integrated_sram_size=0,
        with_timer=False,
        with_ctrl=False,
    )
    soc.cd_sys = ClockDomain("sys")
    soc.pll = iCE40PLL(primitive="SB_PLL40_PAD")
    soc.comb += soc.pll.reset.eq(~platform.request("user_btn_n"))
    soc.pll.register_clkin(platform.request("clk12"), 12e6)
    soc.pll.create_clkout(soc.cd_sys, CLOCK_HZ)
    platform.add_period_constraint(soc.cd_sys.clk, 1e9 / CLOCK_HZ)
    soc.spram = Up5kSPRAM(size=RAM_BYTES)
    soc.bus.add_slave("sram", soc.spram.bus, SoCRegion(soc.mem_map["sram"], RAM_BYTES))

    add_adaline(
        soc, lanes=2, weight_words=256, input_words=128, rules=["rival"], features=["decay"]
    )
    return soc


def compile_firmware(soc: SoCCore, folder: Path) -> Path:
    headers = {
        "csr.h": export.get_csr_header(soc.csr_regions, soc.constants, soc.mem_map["csr"]),
        "mem.h": export.get_mem_header(soc.mem_regions),
        "soc.h": export.get_soc_header(soc.constants),
        "regions.ld": export.get_linker_regions(soc.mem_regions),
    }
    (folder / "generated").mkdir(exist_ok=True)
    for name, text in headers.items():
        (folder / "generated" / name).write_text(text)

    cpu, elf, image = LITEX / "cores/cpu/serv", folder / "firmware.elf", folder / "firmware.bin"
    command = ["riscv64-unknown-elf-gcc", *COMPILER_OPTIONS.split()]
    command += [f"-L{folder}", f"-T{HERE / 'firmware.ld'}"]
    command += [f"-I{path}" for path in DRIVER_INCLUDES]
    command += [f"-isystem{path}" for path in (folder, cpu, LITEX / "software/include")]
    sources = [cpu / "crt0.S", HERE / "firmware.c", HERE / "runtime.c", *DRIVER_SOURCES]
    subprocess.run([*command, *sources, "-lgcc", "-o", elf], check=True)
    subprocess.run(["riscv64-unknown-elf-objcopy", "-O", "binary", elf, image], check=True)
    return image


def main() -> None:
    logging.disable(logging.INFO)
    folder = Path(sys.argv[1]).resolve()
    soc = make_soc()
    soc.finalize()
    image = get_mem_data(str(compile_firmware(soc, folder)), endianness="little")
    soc.init_rom("rom", image, auto_size=False)
    soc.build(build_dir=str(folder / "gateware"), build_name="soc", run=False, timingstrict=True)


if __name__ == "__main__":
    main()
