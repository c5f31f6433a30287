import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import eia_campaign.letters.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("ledger", "0011_game_master_reads_letters"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Box",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("has_played", models.BooleanField(default=False, help_text="He has held a seat in this campaign.")),
                (
                    "stirs",
                    models.PositiveIntegerField(
                        default=0, help_text="It grows with each change that his pages should show."
                    ),
                ),
                ("untold", models.BooleanField(default=False, help_text="A letter has come since his last notice.")),
                ("told_at", models.DateTimeField(null=True)),
                (
                    "told_up_to",
                    models.BigIntegerField(default=0, help_text="The last letter that was considered for a notice."),
                ),
                ("agreed_at", models.DateTimeField(help_text="When he agreed to open the letters.", null=True)),
                ("opened_at", models.DateTimeField(null=True)),
                (
                    "account",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ledger.campaign",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "boxes",
            },
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.CharField(default=eia_campaign.letters.models.new_letter_id, max_length=32, unique=True),
                ),
                ("thread", models.TextField()),
                (
                    "sender",
                    models.CharField(blank=True, help_text="A power, or empty for the game master.", max_length=50),
                ),
                (
                    "signed",
                    models.CharField(help_text="The author's name, which outlasts his account.", max_length=150),
                ),
                ("period", models.IntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="A repeat with the same key sends nothing more.", max_length=150
                    ),
                ),
                ("overseen", models.BooleanField(default=False, help_text="The game master was given a copy.")),
                ("imported", models.BooleanField(default=False)),
                ("text", models.TextField()),
                ("folded", models.TextField(help_text="The text as it is searched.")),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ledger.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.TextField()),
                ("unread", models.PositiveIntegerField(default=0)),
                (
                    "box",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="threads",
                        to="letters.box",
                    ),
                ),
                (
                    "last",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="letters.letter"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Copy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "right",
                    models.CharField(
                        choices=[
                            ("own", "He wrote it, or it was written to him"),
                            ("overseen", "He reads it as the game master"),
                            ("opened", "It was opened at the end of the game"),
                        ],
                        max_length=10,
                    ),
                ),
                ("unread", models.BooleanField(default=False)),
                (
                    "box",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="letters.box",
                    ),
                ),
                (
                    "letter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="copies", to="letters.letter"
                    ),
                ),
                (
                    "thread",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="copies",
                        to="letters.thread",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "copies",
            },
        ),
        migrations.CreateModel(
            name="Waiting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("power", models.CharField(max_length=50)),
                (
                    "letter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="letters.letter"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="box",
            index=models.Index(condition=models.Q(("untold", True)), fields=["told_at"], name="untold_boxes"),
        ),
        migrations.AddConstraint(
            model_name="box",
            constraint=models.UniqueConstraint(fields=("campaign", "account"), name="one_box_per_person"),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(fields=["campaign", "thread"], name="letters_let_campaig_3c2a15_idx"),
        ),
        migrations.AddIndex(
            model_name="letter",
            index=models.Index(fields=["author", "campaign", "at"], name="letters_let_author__a6dc8d_idx"),
        ),
        migrations.AddConstraint(
            model_name="letter",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key__gt", "")), fields=("campaign", "author", "key"), name="one_letter_per_key"
            ),
        ),
        migrations.AddIndex(
            model_name="thread",
            index=models.Index(condition=models.Q(("unread__gt", 0)), fields=["box"], name="unread_threads"),
        ),
        migrations.AddConstraint(
            model_name="thread",
            constraint=models.UniqueConstraint(fields=("box", "key"), name="one_thread_per_key"),
        ),
        migrations.AddIndex(
            model_name="copy",
            index=models.Index(fields=["thread", "letter"], name="letters_cop_thread__e58def_idx"),
        ),
        migrations.AddIndex(
            model_name="copy",
            index=models.Index(condition=models.Q(("unread", True)), fields=["thread", "letter"], name="unread_copies"),
        ),
        migrations.AddConstraint(
            model_name="copy",
            constraint=models.UniqueConstraint(fields=("box", "letter"), name="one_copy_per_box"),
        ),
    ]
