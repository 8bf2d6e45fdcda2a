"""Reading what is stored and exported, with none of the server's code."""

import json
from copy import deepcopy
from functools import reduce
from operator import getitem


def in_wholes(file):
    """A campaign's file with each patch laid over its record, as format 1 had it."""
    document, records = json.loads(file), {}
    parts, items, document["log"] = {}, document["log"], []
    for entry in items:
        if "part" in entry:
            parts |= entry["part"]
            continue
        entry["changed"], parts = parts | entry["changed"], {}
        document["log"].append(entry)
        for key, state in entry["changed"].items():
            if isinstance(state, list):
                entry["changed"][key] = patched(deepcopy(records[key]), state)
            records[key] = entry["changed"][key]
    return document


def patched(record, patch):
    for path, *stretch, value in patch:
        *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
        holder = reduce(getitem, steps, record)
        if stretch:
            holder.setdefault(last, [])[slice(*stretch)] = value
        else:
            holder[last] = value
    return record


def assert_within(part, whole):
    """The whole may have more fields, and more objects at the end of a list."""
    if isinstance(part, dict):
        for name, value in part.items():
            assert_within(value, whole[name])
    elif isinstance(part, list) and part and isinstance(part[0], dict):
        for item, full in zip(part, whole[: len(part)], strict=True):
            assert_within(item, full)
    else:
        assert part == whole
