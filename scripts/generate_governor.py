"""Assembles spec/governor.asm into the core's Verilog; --check only compares the result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from derived import ROOT, publish, read_spec

SPEC = "spec/governor.asm"
NOTICE = f"Generated from {SPEC} by `make generate`."
PROGRAM_WORDS, MEMORY_WORDS = 512, 64

# Each name's code is its place. rtl/core/adaline_governor_control.v draws the instruction word.
CODES = {
    "OP": "LOAD ADD SUB FROM STORE INCREASE JUMP DECREASE".split(),
    "THEN": "MAX MIN ABS LOG SAMPLE LANES".split(),
    "TEST": "NEGATIVE LEARNING DECAY_DUE SATURATED".split(),
    "GET": """INPUT TARGET WHOLE WHOLE_IF_ODD NET ENERGY LOGARITHM INPUTS
              MANTISSA OCTAVES NET_SHIFT GUARD""".split(),
    "PUT": """NOTHING WHOLE PLACES OCTAVES GAIN SHIFT RESULT
              FIRST_DOT DOT LEARN DECAY HALVE COPY""".split(),
}
PORT, BOLD, NOT_A_SHIFT, ROUNDS, BY_PLACES = 64, 16, 32, 16, 15

STORING = {"store", "increase", "decrease"}
# The ports that read back what storing to another has set.
READ_BACK = {
    "WHOLE": {"WHOLE", "WHOLE_IF_ODD"},
    "PLACES": {"OCTAVES", "WHOLE_IF_ODD"},
    "OCTAVES": {"OCTAVES", "WHOLE_IF_ODD"},
    "GAIN": {"MANTISSA"},
}
# These endings are finished by the next instruction's addition, which must be one of those listed.
FINISHED_BY = {
    "round": {"add", "from", *STORING},
    "abs": {"add", "store", "increase"},
    "max": {"add", "sub", "from", *STORING},
    "min": {"add", "sub", "from", *STORING},
}


@dataclass
class Instruction:
    text: str
    op: str = "store"
    operand: str = "NOTHING"
    more: tuple[str, ...] = ()  # a jump's condition, or a pass's row
    then: tuple[str, ...] = ("",)


IDLE = Instruction("")


def statements(lines: Iterator[str], macros: dict[str, tuple[list[str], list[str]]]) -> list[str]:
    """Takes lines up to an `end`, with their macros expanded."""
    found: list[str] = []
    for line in lines:
        for statement in filter(None, map(str.strip, line.partition("#")[0].split(";"))):
            name, *arguments = statement.split()
            if name == "end":
                return found
            if name == "macro":
                macros[arguments[0]] = (arguments[1:], statements(lines, macros))
            elif name in macros:
                parameters, body = macros[name]
                given = dict(zip(parameters, arguments, strict=True))
                found += [" ".join(given.get(word, word) for word in s.split()) for s in body]
            else:
                found.append(statement)
    return found


def parse(text: str) -> Instruction:
    action, _, ending = text.partition("|")
    op, operand, *more = action.split()
    if op == "await":
        return Instruction(text, then=(operand,))
    then = tuple(ending.split()) or ("",)
    return Instruction(text, "store" if op == "run" else op, operand, tuple(more), then)


def must_wait(program: list[Instruction], new: Instruction) -> bool:
    """An operand is read while the instruction before it runs, and a port is set later still."""
    if not program or new.op in {"store", "jump"}:
        return False
    last = program[-1]
    return (
        last.then[0] == "sample"
        or (last.then[0] == "lanes" and new.operand.isupper())
        or (last.then[0] == "log" and new.operand == "LOGARITHM")
        or (last.op in STORING and last.operand == new.operand)
        or any(
            i.op == "store" and new.operand in READ_BACK.get(i.operand, ()) for i in program[-2:]
        )
    )


def is_plain(instruction: Instruction) -> bool:
    """It works on memory alone, and leaves nothing for the next instruction to finish."""
    return (
        instruction.op != "jump" and instruction.then == ("",) and not instruction.operand.isupper()
    )


def is_harmless(instruction: Instruction) -> bool:
    """A load undoes all that it does."""
    return (
        instruction.op in {"load", "add", "sub", "from"}
        and instruction.then[0] in {"", "floor", "log"}
        and instruction.operand != "WHOLE_IF_ODD"
    )


def is_pass(instruction: Instruction) -> bool:
    return instruction.text.startswith("run")


def number(text: str) -> int:
    """Such as -96, 2^12, -7*2^25 or 23*2^7-1."""
    match = re.fullmatch(r"(?:(?:(-?\d+)\*)?2\^(\d+))?(-?\d+)?", text)
    if not match:
        raise SystemExit(f"{SPEC}: {text} is neither a variable, a port nor a number")
    times, power, rest = match.groups()
    return (int(times or 1) << int(power) if power else 0) + int(rest or 0)


class Assembly:
    def __init__(self, source: str, variables: list[str]) -> None:
        self.memory: list[str | int] = [name.lower() for name in variables]
        self.labels: dict[str, int] = {}
        self.program: list[Instruction] = []
        for statement in statements(iter(source.splitlines()), {}):
            if statement.startswith("scratch "):
                self.memory += statement.split()[1:]
            elif statement.endswith(":"):
                self.labels[statement[:-1]] = len(self.program)
            elif statement.startswith("meanwhile "):
                self.place_in_slot(parse(statement.removeprefix("meanwhile ")))
            else:
                self.append(parse(statement))
        self.fill_slots()
        self.check_slots()
        self.program += [IDLE] * (PROGRAM_WORDS - len(self.program))
        self.words = [self.encode(instruction) for instruction in self.program]
        if len(self.words) > PROGRAM_WORDS or len(self.memory) > MEMORY_WORDS:
            raise SystemExit(f"{SPEC} needs {len(self.words)} and {len(self.memory)} words")

    def append(self, new: Instruction) -> None:
        unfinished = self.program[-1].then[0] if self.program else ""
        if unfinished in FINISHED_BY and new.op not in FINISHED_BY[unfinished]:
            raise SystemExit(f"{SPEC}: `{new.text}` cannot follow `{self.program[-1].text}`")
        if new.then == ("lanes",) and self.last_can_await():
            last = self.program[-1]
            text = f"{last.text} | lanes" if last.text else new.text
            self.program[-1] = replace(last, text=text, then=new.then)
            return
        while must_wait(self.program, new):
            self.program.append(IDLE)
        # The instruction after a jump runs whether or not it is taken.
        self.program += [new, IDLE] if new.op == "jump" else [new]

    def place_in_slot(self, new: Instruction) -> None:
        slot = self.program.pop()
        if slot is not IDLE or self.program[-1].op != "jump" or must_wait(self.program, new):
            raise SystemExit(f"{SPEC}: `{new.text}` cannot run beside a jump there")
        self.program.append(new)

    def check_slots(self) -> None:
        """A jump's target follows its slot, which `append` cannot allow for."""
        for jump, slot in pairwise(self.program):
            if jump.op == "jump":
                target = self.program[self.labels[jump.operand]]
                # The core would report itself idle before the pass had begun.
                hides_pass = is_pass(slot) and target.then == ("sample",)
                if hides_pass or slot.then[0] in FINISHED_BY or must_wait([slot], target):
                    raise SystemExit(f"{SPEC}: `{target.text}` cannot follow `{slot.text}`")

    def last_can_await(self) -> bool:
        """Waiting is an ending, so it needs no word. But a pass would not have begun in time for
        it, and after a test for decay it would hold up every sample."""
        before, last = self.program[-2:]
        is_free = last.then == ("",) and not is_pass(last) and "decay_due" not in before.more
        return is_free and len(self.program) not in self.labels.values()

    def loads_first(self, at: int) -> bool:
        """Whether the program from there on replaces the accumulator before it uses it."""
        first = self.program[at]
        if first.op == "jump" and "negative" not in first.more:
            slot = self.program[at + 1]
            taken = (slot is IDLE or is_pass(slot)) and self.loads_first(self.labels[first.operand])
            return taken and (not first.more or self.loads_first(at + 1))
        if first.operand == "NOTHING" or is_pass(first):
            return self.loads_first(at + 1)
        return first.op == "load"

    def fill_slots(self) -> None:
        """Saves the idle instruction after a jump, where another can do no harm in its place."""
        program = self.program
        for name in self.labels:  # a jump has given the pipeline its time
            while program[self.labels[name]] is IDLE:
                self.labels[name] += 1
        for at in reversed(range(1, len(program) - 1)):
            if program[at].op != "jump" or program[at + 1] is not IDLE:
                continue
            before, onward = program[at - 1], program[self.labels[program[at].operand] :]
            after = [*program, IDLE][at + 2]
            fills = (
                is_harmless(after)
                and not must_wait(program[: at + 1], after)
                and self.loads_first(self.labels[program[at].operand])
            )
            if not fills and not program[at].more:
                fills = (
                    is_plain(before)
                    and program[at - 2].op != "jump"
                    and program[at - 2].then[0] not in FINISHED_BY
                    and not must_wait([before], onward[0])
                    and at not in self.labels.values()
                )
                if fills:
                    program[at - 1 : at + 1] = program[at], before
            if fills:
                del program[at + 1]
                self.labels = {name: place - (place > at) for name, place in self.labels.items()}

    def address(self, instruction: Instruction) -> int:
        name, storing = instruction.operand, instruction.op in STORING
        if name.isupper():
            row = BOLD if instruction.more == ("bold",) else 0
            return PORT | row | CODES["PUT" if storing else "GET"].index(name)
        if name in self.memory or storing:
            return self.memory.index(name)
        if number(name) not in self.memory:
            self.memory.append(number(name))
        return self.memory.index(number(name))

    def encode(self, instruction: Instruction) -> int:
        op = CODES["OP"].index(instruction.op.upper()) << 13
        if instruction.op == "jump":
            when, test = instruction.more or ("always", "negative")
            outcomes = {"unless": 1, "if": 2, "always": 3}[when]
            condition = CODES["TEST"].index(test.upper()) << 2 | outcomes
            return op | condition << 9 | self.labels[instruction.operand]
        return op | self.address(instruction) << 6 | ending_code(*instruction.then)


def ending_code(kind: str, amount: str = "") -> int:
    if kind not in {"floor", "round"}:
        return NOT_A_SHIFT | CODES["THEN"].index(kind.upper()) if kind else 0
    places = BY_PLACES if amount == "PLACES" else range(BY_PLACES).index(int(amount))
    return (ROUNDS if kind == "round" else 0) | places


def header(assembly: Assembly, variables: int) -> list[str]:
    lines = [f"// {NOTICE}", "`ifndef ADALINE_GOVERNOR_VH", "`define ADALINE_GOVERNOR_VH"]
    for group, names in CODES.items():
        bits = (len(names) - 1).bit_length()
        lines += [f"`define ADALINE_{group}_{name} {bits}'d{i}" for i, name in enumerate(names)]
    lines.append(f"`define ADALINE_GOVERNOR_VARIABLES {variables}")
    lines.append("// The memory at power-up, last word first: the constants, then zeros.")
    constants = [f"32'h{v & 0xFFFFFFFF:x}" for v in assembly.memory if isinstance(v, int)]
    unused, named = MEMORY_WORDS - len(assembly.memory), len(assembly.memory) - len(constants)
    words = [*["32'h0"] * unused, *reversed(constants), f"{32 * named}'h0"]
    rows = [", ".join(words[i : i + 8]) for i in range(0, len(words), 8)]
    lines.append("`define ADALINE_GOVERNOR_MEMORY { \\\n    " + ", \\\n    ".join(rows) + "}")
    return [*lines, "`endif"]


def listing(assembly: Assembly) -> list[str]:
    lines = [
        f"// {NOTICE}",
        "`default_nettype none",
        "module adaline_governor_program (",
        "    input  wire        clk,",
        "    input  wire        read,",
        "    input  wire [ 8:0] address,",
        "    output reg  [15:0] word",
        ");",
        '    (* rom_style = "block" *)',
        f"    reg [15:0] words[0:{PROGRAM_WORDS - 1}];",
        "    always @(posedge clk) if (read) word <= words[address];",
        "",
        "    initial begin",
    ]
    for at, (word, instruction) in enumerate(zip(assembly.words, assembly.program, strict=True)):
        lines += [f"        // {name}:" for name, place in assembly.labels.items() if place == at]
        lines.append(f"        words[{at}] = 16'h{word:04x};  // {instruction.text or 'idle'}")
    return [*lines, "    end", "endmodule", "`default_nettype wire"]


def files() -> dict[str, list[str]]:
    variables = read_spec("spec/registers.toml")["values"]["GOVERNOR"]
    assembly = Assembly((ROOT / SPEC).read_text(), variables)
    return {
        "rtl/core/adaline_governor.vh": header(assembly, len(variables)),
        "rtl/core/adaline_governor_program.v": listing(assembly),
    }


if __name__ == "__main__":
    publish(files())
