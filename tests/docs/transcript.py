"""Holds what a page shows against what its command printed.

A line of "..." stands for any lines, and "..." within a line for any text. Lines that start with
"lowtune:" are looked for in standard error, where a busy machine may add notes. All others must be
the whole of standard output.
"""

import re

# What depends on the host or on a timing.
VARYING = [
    (r"^(Times (measured|estimated, not measured,) on) .*:$", r"\1 SETUP:"),
    (r"^(One call side by side, (measured|estimated, not measured,) on) .*:$", r"\1 SETUP:"),
    (r"^ +((\w+=[\w.]+,?)+|the default config)$", ""),
    (r"[\d.]+ (ns|us|ms|s)\b", "TIME"),
    (r"-\S+% \+\S+%", "INTERVAL"),
    (r" \d+% ", " SHARE "),
    (r" \d+\.\d\dx?$", " RATIO"),
    (r"about \S+ configs", "about N configs"),
]
# With no recipe, this table is printed only where two timings differ.
OPTIONAL = re.compile(
    r"^One call side by side.*\nprogram .*\n(.* -\n)+(Times of .*\n)?$", re.MULTILINE
)
LLVMS_CHOICES = [(r"%[\w.]+", "%"), (r"-?\d*\(%(,%)?\)", "(%)"), (r"\[%[-+\d]*\]", "[%]")]
LLVMS_CHOICES += [(r"\.LBB\w+", ".LBB")]


def masked(lines, masks):
    for line in lines:
        for pattern, replacement in masks:
            line = re.sub(pattern, replacement, line)
        if line.strip():
            yield " ".join(line.split())


def pattern_of(line):
    if line == "...":
        return r"(?:.*\n)*?"
    return ".*".join(map(re.escape, line.split("..."))) + r"\n"


def first_mismatch(shown, printed):
    text, pattern = "".join(line + "\n" for line in printed), ""
    for line in shown:
        pattern += pattern_of(line)
        if not re.match(pattern, text):
            return f"not printed there: {line}"
    return None if re.fullmatch(pattern, text) else "more is printed than the page shows"


def first_missing(shown, printed):
    for line in shown:
        if not any(re.fullmatch(pattern_of(line), other + "\n") for other in printed):
            return f"not printed: {line}"
    return None


def fault_of(step, stdout, stderr):
    """None where the page is right."""
    masks = LLVMS_CHOICES if step.is_loose else VARYING
    shown, out, err = (
        list(masked(lines, masks))
        for lines in (step.shown, OPTIONAL.sub("", stdout).splitlines(), stderr.splitlines())
    )
    notes = [line for line in shown if line.startswith("lowtune:")]
    results = [line for line in shown if line not in notes]
    compare = first_missing if step.is_loose else first_mismatch
    return first_missing(notes, err) or compare(results, out)
