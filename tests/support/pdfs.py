"""Small PDFs, written by hand, and a little book of our own creatures in the usual layout."""

BOOK = [
    """TIER 1 ADVERSARIES (LEVEL 1)
KILN HOUND
Tier 1 Skulk
A lean dog of fi red clay that sleeps in ovens.
Motives & Tactics: Corner the slow, guard the
embers
Diffi culty: 12 | Thresholds: 6/11 | HP: 4 | Stress: 2
ATK: +1 | Hot Teeth: Melee | 1d8+1 phy
Experience: Tracker +2
FEATURES
Cough of Cinders - Action: Mark a Stress to spray sparks. All
targets within Very Close range must make an Agility Reaction""",
    """Roll. Targets who fail take 2d6 magic damage. Targets who
succeed take half damage.
Fired Hide - Passive: The Hound is resistant to magic damage.
WARDEN OF THE
LAST OVEN
Tier 2 Leader
Diffi culty: 15 | Thresholds: 11/21 | HP: 7 | Stress: 4
ATK: +3 | Long Peel: Close | 2d8+2 phy
FEATURES
Bank the Fire - Action: Spend a Fear to clear 2 HP.
CRUMB MITE
Tier 1 Minion
Diffi culty: 9 | Thresholds: None | HP: 1 | Stress: 1
ATK: -2 | Nip: Melee | 1 phy
FEATURES
Minion (3) - Passive: One more falls for every 3 damage.""",
    """THE BAKEHOUSE
Tier 1 Exploration
Rows of cold ovens, and one that is not.
Impulses: Smother, scorch
Diffi culty: 11
Potential Adversaries: Kiln Hound, Crumb Mite
FEATURES
Flour Cloud - Action: All targets must succeed on an Instinct
Reaction Roll or mark a Stress.
Who left the sacks open? What was drawn in the
dust?
PRIMARY WEAPON TABLES
TIER 1 (LEVEL 1)
Name Trait Range Damage Burden Feature
Boathook Strength Very Close d8+1 phy Two-Handed —
Long Bread
Knife
Finesse Melee d8 phy One-Handed Unwieldy: -1 to
Evasion
Poker Agility Melee d6+2 mag One-Handed —
ARMOR TABLES
TIER 1 (LEVEL 1)
Name
Base
Thresholds
Base
Score Feature
Quilted Apron 5 / 12 3 Roomy: +1 to Evasion
Oven Door 8 / 16 4 —""",
    """TINKER
Tinkers mend what others throw away.
STARTING EVASION - 11
STARTING HIT POINTS - 5
TINKER’S HOPE FEATURE
Spare Part: Spend 3 Hope to clear a Stress.
CLASS FEATURE
Rummage: You always have string.
TINSMITH
Play the Tinsmith if you like noise.
FOUNDATION FEATURE
Patched. Gain a permanent +1 bonus to your damage thresholds.
MASTERY FEATURE
Riveted: Gain a permanent +3 bonus to your damage thresholds.
MOTHKIN
Mothkin are drawn to lamps.
ANCESTRY FEATURES
Dusty: You leave a mark on all that you touch.
Night Eyes: You see by a single candle.
HEARTH DOMAIN
WARM HANDS
Level 2 Hearth Spell
Recall Cost: 1
Spend a Hope to dry anything that you can hold.""",
]


def _page(text, number):
    lines = [*text.splitlines(), f"The Bakehouse Bestiary {number}"] if text else []
    shown = []
    for row, line in enumerate(lines):
        size = 15 if line.startswith("TIER") or line.endswith(("DOMAIN", "TABLES")) else 10
        shown.append(f"BT /F1 {size} Tf 60 {760 - 18 * row} Td <{line.encode('cp1252').hex()}> Tj ET")
    return "\n".join(shown) or "60 60 400 600 re f"


def pdf(pages=BOOK, locked=False, picture=0):
    """A page with no text holds a drawing. `picture` is a number of bytes to make the file larger by."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for n, text in enumerate(pages):
        stream = _page(text, n + 1)
        fonts = "/Resources << /Font << /F1 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {fonts} /Contents {5 + 2 * n} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    objects.append(f"<< /Length {picture} >>\nstream\n{'0' * picture}\nendstream")
    body, offsets = "%PDF-1.4\n", ""
    for number, content in enumerate(objects, 1):
        offsets += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {lock if locked else ''} >>"
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{offsets}"
    return f"{body}{table}{trailer}\nstartxref\n{len(body)}\n%%EOF\n".encode()
