"""Campaigns, the seats at them, the characters that those seats play, and their Bonds."""

import secrets

from django.db import models
from django.utils.crypto import get_random_string, salted_hmac

# The version of everything that a campaign stores as JSON.
FORMAT = 2
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 6


def new_id() -> str:
    return get_random_string(10, CODE_LETTERS.lower())


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_LETTERS)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    name = models.CharField(max_length=60)
    rulebook = models.CharField(max_length=30)
    format = models.PositiveSmallIntegerField(default=FORMAT)
    # Stored as they are, because the GM shows them again and again.
    invitation = models.CharField(max_length=30, unique=True, default=new_token)
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    # Signed into every printed sheet's code, so that changing it spoils them all.
    paper_salt = models.CharField(max_length=30, default=new_token)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def first_gm(self) -> "Seat":
        return self.seats.filter(role=Role.GM).earliest("created")

    @property
    def empty_seats(self) -> "models.QuerySet[Seat]":
        return self.seats.filter(role=Role.PLAYER).exclude(characters__playable=True)


class Role(models.TextChoices):
    HOST = "host"
    GM = "gm"
    PLAYER = "player"
    DISPLAY = "display"
    STREAM = "stream"


class Seat(models.Model):
    """One person's place, or one screen's. The host's seat is at no campaign."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="seats")
    role = models.CharField(max_length=10, choices=Role)
    # Signed into the seat's link, so that changing it replaces the link.
    salt = models.CharField(max_length=10, default=new_id)
    # The keys of characters that it played until they were freed. Its player may still have their sheets.
    freed = models.JSONField(default=list)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["role"], condition=models.Q(role="host"), name="one_host")
        ]

    def __str__(self) -> str:
        return f"{self.role} {self.id}"

    def get_absolute_url(self) -> str:
        return "/host/" if self.role == Role.HOST else f"/s/{self.id}/"

    @property
    def table(self) -> Campaign:
        assert self.campaign, "the host sits at no table"
        return self.campaign

    @property
    def carry_mark(self) -> str:
        """The same on its page at any address, and opens nothing. Actions carried between them bear it."""
        return salted_hmac("carry", self.id, algorithm="sha256").hexdigest()[:16]

    @property
    def person(self) -> str:
        """Whoever sits here, for the start of a sentence."""
        if self.role != Role.PLAYER:
            return "A GM"
        played = self.characters.filter(playable=True).order_by("id").values_list("name", flat=True).first()
        return f"{played}’s player" if played else "A player"


class Pass(models.Model):
    """A secret that opens a seat. Only its hash is stored."""

    class Kind(models.TextChoices):
        DEVICE = "device"
        MOVE = "move"
        API = "api"

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="passes")
    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64)
    label = models.CharField(max_length=60, blank=True)
    # For a move: the device that is left behind.
    replaces = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "seat"], name="one_pass_a_seat")]

    def __str__(self) -> str:
        return f"{self.kind} pass to {self.seat_id}"


class Revocation(models.Model):
    """Says that this database has taken in one line of the file of revocations."""

    class Reason(models.TextChoices):
        MOVED = "moved"
        SIGNED_OUT = "signed out"
        REMOVED = "removed"

    id = models.CharField(primary_key=True, max_length=30)
    # For a device that lost its seat, so that it can be told why.
    digest = models.CharField(max_length=64, blank=True, db_index=True)
    campaign = models.CharField(max_length=10, blank=True)
    seat = models.CharField(max_length=10, blank=True)
    reason = models.CharField(max_length=10, blank=True, choices=Reason)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.id


class Character(models.Model):
    """The rules own `state`. A removed character keeps its row, so that undo finds its player again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    key = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    playable = models.BooleanField()
    state = models.TextField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")
    # Changing it spoils this character's printed sheets alone.
    paper_salt = models.CharField(max_length=10, blank=True, db_default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_character_a_key")]

    def __str__(self) -> str:
        return self.name


class Bond(models.Model):
    """Terms that hold characters to a god or to each other. The lists hold characters' keys."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bonds", db_index=False)
    key = models.CharField(max_length=40)
    terms = models.TextField()
    origin = models.CharField(max_length=10)
    holder = models.CharField(max_length=60)
    holder_key = models.CharField(max_length=40, blank=True)
    bound = models.JSONField()
    freed = models.JSONField()
    asking = models.JSONField()
    excused = models.JSONField()
    holder_agrees = models.BooleanField()
    ended = models.CharField(max_length=10, blank=True)
    history = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_bond_a_key")]

    def __str__(self) -> str:
        return f"{self.origin} held by {self.holder}"


class Knock(models.Model):
    """A device that says "This is me" of a claimed character, and waits for the GM."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="knocks")
    character = models.ForeignKey(Character, models.CASCADE)
    digest = models.CharField(max_length=64)
    label = models.CharField(max_length=60, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"knock for {self.character}"

    @property
    def number(self) -> int:
        """Shown on both screens, so that the GM can tell two phones apart."""
        return 100 + int(self.digest[:8], 16) % 900
