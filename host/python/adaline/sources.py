"""Where the package keeps the Verilog, for a testbench or a design."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# An installed package carries its part of the source tree.
TREE = _PACKAGE / "share" if (_PACKAGE / "share").is_dir() else _PACKAGE.parents[2]

INCLUDE = TREE / "rtl/core"
# adaline_core, and its AXI4-Lite and Wishbone wrappers.
VERILOG = [
    path
    for folder in ("primitives", "core", "axi", "wishbone")
    for path in sorted(TREE.glob(f"rtl/{folder}/*.v"))
]
