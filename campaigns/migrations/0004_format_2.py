"""New campaigns are in format 2. One in format 1 becomes so once nothing in it is past a bound."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_revocations")]

    operations = [
        migrations.AlterField(
            model_name="campaign", name="format", field=models.PositiveSmallIntegerField(default=2)
        ),
    ]
