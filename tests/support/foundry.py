"""Documents in the shape that Foundry exports."""


def thing(kind, name, effects=(), items=(), **system):
    return {"type": kind, "name": name, "system": system, "effects": effects, "items": items}


def effect(name, key, value, **more):
    return {"name": name, "transfer": True, "system": {"changes": [{"key": key, "value": value}]}} | more


def adversary(damage, role="horde", items=()):
    return thing(
        "adversary",
        "Lantern Moths",
        items=items,
        type=role,
        tier=1,
        difficulty=11,
        description="<p>Dust &amp; <b>light</b>.</p><p>@Template[type:circle]</p>",
        damageThresholds={"major": 6, "severe": 0},
        resources={"hitPoints": {"value": 1, "max": 5}, "stress": {"value": 0, "max": 2}},
        attack={"name": "Glare", "roll": {"bonus": -1}, "damage": damage},
    )


def character(*items):
    choices = [{"type": kind, "value": 1} for kind in ("hitPoint", "stress", "stress", "evasion")]
    classes = [
        thing("class", "Drover", hitPoints=9, evasion=7, isMulticlass=True),
        thing("class", "Tinker", hitPoints=5, evasion=11),
    ]
    return thing(
        "character",
        "Pip",
        items=[*classes, *items],
        damageThresholds={"major": 0, "severe": 0},
        resources={"hitPoints": {"value": 2, "max": None}, "stress": {"value": 1}, "hope": {"value": 4}},
        levelData={
            "level": {"current": 3},
            "levelups": {"2": {"selections": choices[:2]}, "3": {"selections": choices[2:]}},
        },
    )


def eelskin(**system):
    slick = effect("Very Slick", "system.evasion", 1, description="<p>Hard to hold.</p>")
    return thing(
        "armor",
        "Eelskin",
        [slick],
        baseThresholds={"major": 4, "severe": 12},
        armorFeatures=[{"value": "verySlick"}],
        **system,
    )
