"""Writes the Python package's cffi declarations from the public headers, so that no structure or
prototype is typed twice. Usage: python_declarations.py OUTPUT HEADER..."""

import re
import sys
from pathlib import Path

from cffi import FFI, recompiler

# In cffi's eyes a header is its declarations. Conditional parts are for C++ and for firmware.
NOT_DECLARATIONS = re.compile(
    r"^#if(?:def)? .*?^#endif|^#(?:\\\n|[^\n])*", re.MULTILINE | re.DOTALL
)

output, *headers = sys.argv[1:]
text = "".join(Path(header).read_text() for header in headers)
ffi = FFI()
ffi.cdef(NOT_DECLARATIONS.sub("", text))
recompiler.make_py_source(ffi, "adaline._declarations", output)
with open(output, "a") as module:
    for name, value in re.findall(r"^#define ADALINE_(VERSION|NONE) (.*)", text, re.MULTILINE):
        print(name, "=", value, file=module)
