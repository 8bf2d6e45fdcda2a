"""Campaigns, the seats at them, the characters that those seats play, and their Bonds."""

import secrets

from django.db import models
from django.utils.crypto import get_random_string

# The version of everything that a campaign stores as JSON.
FORMAT = 1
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
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def renew_invitation(self) -> None:
        self.invitation, self.code = new_token(), new_code()
        self.save(update_fields=["invitation", "code"])
        self.knocks.all().delete()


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
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "seat"], name="one_pass_a_seat")]

    def __str__(self) -> str:
        return f"{self.kind} pass to {self.seat_id}"


class Character(models.Model):
    """The rules own `state`. A removed character keeps its row, so that undo finds its player again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    key = models.CharField(max_length=40)
    name = models.CharField(max_length=60)
    playable = models.BooleanField()
    state = models.TextField()
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="characters")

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
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"knock for {self.character}"

    @property
    def number(self) -> int:
        """Shown on both screens, so that the GM can tell two phones apart."""
        return 100 + int(self.digest[:8], 16) % 900
