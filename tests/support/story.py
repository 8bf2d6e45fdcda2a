"""A sample campaign played until it holds one of everything that a file must carry."""

from types import SimpleNamespace

# How the fourth of the party comes to True Death, and a hit that leaves the first with a choice.
_DEATHS = {"hellsgate": ("set_by_hand", {"status": "true_death"})}
_HITS = {"chains": ("hit", {"amount": 3}), "hellsgate": ("call", {"text": "12 piercing"})}


def tell(rulebook, party, do):
    """`do` sends a GM's command and returns its seq. The last entry is the hit."""
    first, cleric, bound, dead = party[:4]
    if rulebook != "hellsgate":
        do("set_switches", switches={"spirit_realm": True})
    do("set_notes", who=first, notes="Heir to “Ys”, and doesn’t know 🔔")
    do("undo", seq=do("rename", who=cleric, name="Mistake"))
    do("make_pact", bound=[bound], terms="Ring the bell", god="The Tide")
    death, how = _DEATHS.get(rulebook, ("declare_death", {}))
    died = do(death, who=dead, **how)
    do("open_gate", who=dead, cleric=cleric, target=cleric)
    hit, how = _HITS.get(rulebook, ("hit", {"amount": 15}))
    return SimpleNamespace(died=died, hit=do(hit, targets=[first], **how))
