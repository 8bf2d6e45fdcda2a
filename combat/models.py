"""The log, the history of each record, and the records that are not characters."""

from django.db import models

from campaigns.models import Campaign


class Moment(models.IntegerChoices):
    """What an entry is to the recap, which so need not read those that it does not want."""

    QUIET = 0
    # A hit, a roll, a rest or the like.
    PLAY = 1
    DEATH = 2


class LogEntry(models.Model):
    """Append-only. A unique seq gives one order across processes; a unique command lets retries land once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    seq = models.PositiveIntegerField()
    command = models.CharField(max_length=64)
    name = models.CharField(max_length=40)
    seat = models.CharField(max_length=10, blank=True)
    at = models.FloatField()
    moment = models.PositiveSmallIntegerField(choices=Moment, default=Moment.QUIET)
    # The whole Entry, as JSON. The columns above repeat what queries need.
    data = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_a_seq"),
            models.UniqueConstraint(fields=["campaign", "command"], name="one_entry_a_command"),
        ]
        indexes = [models.Index(fields=["campaign", "seq"], condition=models.Q(name="undo"), name="undos")]

    def __str__(self) -> str:
        return f"{self.seq} {self.name}"


class Version(models.Model):
    """A record as an entry left it, whole or as a patch; or a marker that the entry only concerned it."""

    GONE = "null"
    MENTIONED = "mentioned"
    RELIED_ON = "relied on"
    MARKERS = (MENTIONED, RELIED_ON)

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    key = models.CharField(max_length=40)
    seq = models.PositiveIntegerField()
    state = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key", "seq"], name="one_version_a_seq")]

    def __str__(self) -> str:
        return f"{self.key} at {self.seq}"


class TableRecord(models.Model):
    """The present state of a record that has no model of its own: options, Fear, the library."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    key = models.CharField(max_length=40)
    state = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_record_a_key")]

    def __str__(self) -> str:
        return self.key
