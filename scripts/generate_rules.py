"""Writes the files that are derived from spec/rules.toml; --check only compares them."""

from derived import Table, publish, read_spec

SPEC = "spec/rules.toml"
NOTICE = f"Generated from {SPEC} by `make generate`."
MOST_RULES = 31  # the RULES parameter is a signed integer


def chosen(rule: Table, kind: str) -> list[str]:
    """What the rule has of one kind of choice."""
    return list(rule["passes"]) if kind == "pass" else [rule[kind]]


def typed_name(rule: Table) -> str:
    return str(rule.get("form_of", rule["name"])).lower().replace("_", "-")


def check_vector_forms(rules: list[Table]) -> None:
    """The host reaches a LINES rule only as a form, and takes its defaults from the plain rule."""
    gains = {rule["name"]: rule["gain"] for rule in rules if rule["input"] == "LINE"}
    forms: dict[tuple[str, bool], str] = {}
    for rule in (rule for rule in rules if rule["input"] == "LINES"):
        name, plain = rule["name"], rule.get("form_of", "")
        if gains.get(plain) != rule["gain"]:
            raise SystemExit(f"{SPEC}: {name} must be a form of a LINE rule with the same gain")
        first = forms.setdefault((plain, rule["error"] == "MEASURED"), name)
        if first != name:
            raise SystemExit(f"{SPEC}: {name} would never run, since {first} is that form")


def check(spec: Table) -> None:
    if len(spec["rule"]) > MOST_RULES:
        raise SystemExit(f"{SPEC} has more than {MOST_RULES} rules")
    for number, rule in enumerate(spec["rule"]):
        earlier = [other["name"] for other in spec["rule"][:number]]
        if "form_of" in rule and rule["form_of"] not in earlier:
            raise SystemExit(f"{SPEC}: {rule['name']} is not a form of an earlier rule")
        for kind, choices in spec["choices"].items():
            for name in set(chosen(rule, kind)) - set(choices):
                raise SystemExit(f"{SPEC}: {rule['name']} has an unknown {kind}, {name}")
    check_vector_forms(spec["rule"])


def masks(spec: Table) -> dict[str, int]:
    """For each trait, such as PASS_BACK, a bit for each rule that has it."""
    return {
        f"{kind.upper()}_{name}": sum(
            1 << number for number, rule in enumerate(spec["rule"]) if name in chosen(rule, kind)
        )
        for kind, choices in spec["choices"].items()
        for name in choices
    }


def make(spec: Table) -> list[str]:
    lines = [f"# {NOTICE}", "# Values for the core's RULES parameter."]
    lines.append(f"ALL_RULES := {(1 << len(spec['rule'])) - 1}")
    inputs = {trait: mask for trait, mask in masks(spec).items() if trait.startswith("INPUT_")}
    return lines + [f"RULES_WITH_{trait} := {mask}" for trait, mask in inputs.items()]


def verilog(spec: Table) -> list[str]:
    rules = spec["rule"]
    lines = [f"// {NOTICE}", f"`define ADALINE_RULE_COUNT {len(rules)}"]
    lines.append(f"`define ADALINE_RULE_BITS {(len(rules) - 1).bit_length()}")
    lines.append("// Bit r of each mask is set if rule r has that trait.")
    lines.append(f"`define ADALINE_ALL_RULES {(1 << len(rules)) - 1}")
    for trait, mask in masks(spec).items():
        lines.append(f"`define ADALINE_WITH_{trait} {len(rules)}'h{mask:04x}")
    return lines


def bits(prefix: str, names: list[str]) -> str:
    return " | ".join(f"1U << ADALINE_{prefix}_{name}" for name in names)


def filter_choices(spec: Table, kind: str) -> str:
    """A macro that lists what host/reference/rule defines. The governor has its own source."""
    filters = [rule for rule in spec["rule"] if rule["input"] in ("LINE", "LINES")]
    names = dict.fromkeys(rule[kind] for rule in filters if rule["gain"] != "GOVERNED")
    calls = " ".join(f"X({name}, {name.lower()})" for name in names)
    return f"#define ADALINE_FILTER_{kind.upper()}S(X) {calls}"


def c_header(spec: Table) -> list[str]:
    guard = "ADALINE_MODEL_RULE_TABLE_H"
    lines = [f"/* {NOTICE} */", f"#ifndef {guard}", f"#define {guard}", ""]
    for kind, choices in spec["choices"].items():
        lines.append(f"enum adaline_{kind}_kind {{")
        lines += [*(f"    ADALINE_{kind.upper()}_{name}," for name in choices), "};", ""]
    lines += [f"enum {{ ADALINE_RULE_COUNT = {len(spec['rule'])} }};", ""]
    rows = [
        f'    {{"{rule["name"]}", ADALINE_INPUT_{rule["input"]}, '
        f"{bits('PASS', rule['passes'])}, \\\n"
        f"     ADALINE_ERROR_{rule['error']}, ADALINE_GAIN_{rule['gain']}, \\\n"
        f"     {bits('TARGETS', rule['targets'])}, {str(rule['linear']).lower()}}},"
        for rule in spec["rule"]
    ]
    lines += ["/* One adaline_rule_traits for each rule. */", "/* clang-format off */"]
    lines += ["#define ADALINE_RULE_TABLE \\", " \\\n".join(rows), ""]
    names = [f'    "{typed_name(rule)}",' for rule in spec["rule"]]
    lines += ["/* What users call each. */", "#define ADALINE_TYPED_RULE_NAMES \\"]
    lines += [" \\\n".join(names), "", "/* The names of the rules with each input, for help. */"]
    for kind in spec["choices"]["input"]:
        own = [rule for rule in spec["rule"] if rule["input"] == kind and "form_of" not in rule]
        if own:
            lines.append(f'#define ADALINE_{kind}_RULE_NAMES "{", ".join(map(typed_name, own))}"')
    lines += ["", "/* The errors and gains of the filters, except the governor's. */"]
    lines += [filter_choices(spec, "error"), filter_choices(spec, "gain")]
    return [*lines, "/* clang-format on */", "", "#endif"]


def python(spec: Table) -> list[str]:
    names = [f'    "{typed_name(rule)}",' for rule in spec["rule"] if rule["input"] == "UNITS"]
    return [f'"""{NOTICE}"""', "", "UNSUPERVISED_RULES = (", *names, ")"]


def listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def manual(spec: Table) -> list[str]:
    lines = [f"<!-- {NOTICE} -->", "# The core's rules", ""]
    lines += [
        "This page lists the core's learning rules, to help you set the `RULE`",
        "[register](registers.md) and the `RULES` [parameter](ports.md#parameters). A rule is a",
        "short list of passes over the weights, together with a way to compute the error and a",
        "way to compute the gain, or learning rate. The later tables explain each column, and",
        "[Arithmetic](arithmetic.md) defines them bit for bit. You can also",
        "[add a rule](architecture.md#adding-a-rule).",
        "",
        "| `RULE` | Name | Input | Passes | Error | Gain | `TARGETS` | Output |",
        "|--:|---|---|---|---|---|---|---|",
    ]
    for number, rule in enumerate(spec["rule"]):
        traits = [listed(chosen(rule, kind)) for kind in spec["choices"]]
        output = "`LINEAR`" if rule["linear"] else "Any"
        cells = [str(number), f"`{rule['name']}`", *traits, listed(rule["targets"]), output]
        lines.append(f"| {' | '.join(cells)} |")
    for kind, choices in spec["choices"].items():
        lines += ["", f"| {kind.capitalize()} | Meaning |", "|---|---|"]
        lines += [f"| `{name}` | {meaning} |" for name, meaning in choices.items()]
    return lines


def files() -> dict[str, list[str]]:
    spec = read_spec(SPEC)
    check(spec)
    return {
        "rtl/core/adaline_rules.vh": verilog(spec),
        "constraints/rules.mk": make(spec),
        "model/rule_table.h": c_header(spec),
        "host/python/adaline/_rules.py": python(spec),
        "docs/rules.md": manual(spec),
    }


if __name__ == "__main__":
    publish(files())
