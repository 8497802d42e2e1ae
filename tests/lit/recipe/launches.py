"""Prints a line for each launch of a plan: its kernel, its sizes, and the buffers that it gets."""

import json
import sys
from pathlib import Path


def sizes(all_three: list[int]) -> str:
    return "x".join(map(str, all_three)).removesuffix("x1").removesuffix("x1")


plan = json.loads(Path(sys.argv[1]).read_text())
for step in plan["steps"]:
    given = dict.fromkeys(each["buffer"] for each in step["arguments"] if isinstance(each, dict))
    buffers = ", ".join(f"{plan['buffers'][index]['role']} {index}" for index in given)
    print(f"{step['kernel']} grid {sizes(step['grid'])} block {sizes(step['block'])}: {buffers}")
