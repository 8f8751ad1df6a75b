import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('freezeout', '0004_unrecorded_eliminations'),
    ]

    operations = [
        migrations.AddField(
            model_name='buyin',
            name='add_ons',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='buyin',
            name='rebuys',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='departure',
            name='kind',
            field=models.CharField(choices=[('moved', 'Moved'), ('out', 'Out'), ('retired', 'Retired'), ('returned', 'Returned'), ('rebought', 'Rebought'), ('cancelled', 'Cancelled')], max_length=10),
        ),
        migrations.AlterField(
            model_name='move',
            name='entrant',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='tournaments.entrant'),
        ),
    ]
