import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Save",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100)),
                ("is_topic", models.BooleanField()),
                ("turn_id", models.BigIntegerField(db_index=True, null=True)),
                ("chat_id", models.UUIDField(db_index=True, null=True)),
                ("classroom_id", models.UUIDField(null=True)),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StyleEntry",
            fields=[
                (
                    "origin",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="learners.save",
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("explanation", "explanation"),
                            ("attention", "attention"),
                            ("correction", "correction"),
                            ("language", "language"),
                            ("pace", "pace"),
                            ("motivation", "motivation"),
                            ("other", "other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("note", models.CharField(max_length=200)),
                ("aspiration", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "ordering": ["origin__saved_at", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TopicEntry",
            fields=[
                (
                    "origin",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="learners.save",
                    ),
                ),
                ("name", models.CharField(max_length=60)),
                (
                    "status",
                    models.CharField(
                        choices=[("struggling", "struggling"), ("developing", "developing"), ("secure", "secure")],
                        max_length=20,
                    ),
                ),
                ("confidence", models.PositiveSmallIntegerField()),
                ("strategy", models.CharField(blank=True, max_length=50)),
                ("blocker", models.CharField(blank=True, max_length=50)),
                ("hints", models.PositiveSmallIntegerField(default=0)),
                ("note", models.CharField(blank=True, max_length=200)),
                ("next_step", models.CharField(blank=True, max_length=200)),
            ],
            options={
                "ordering": ["origin__saved_at", "pk"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Learner",
            fields=[
                (
                    "student",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="learner",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("first_name", models.CharField(blank=True, max_length=40)),
                (
                    "age_band",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("under_8", "under 8"),
                            ("8_10", "8 to 10"),
                            ("11_13", "11 to 13"),
                            ("14_17", "14 to 17"),
                            ("adult", "18 or over"),
                        ],
                        max_length=10,
                    ),
                ),
                ("language", models.CharField(blank=True, max_length=40)),
                ("interests", models.CharField(blank=True, max_length=200)),
                ("goal", models.CharField(blank=True, max_length=200)),
                ("aspiration", models.CharField(blank=True, max_length=200)),
                ("instructions", models.CharField(blank=True, max_length=500)),
                (
                    "aspiration_from",
                    models.ForeignKey(
                        help_text="If a model wrote it.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="learners.save",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="save",
            constraint=models.UniqueConstraint(fields=("student", "key"), name="one_save_per_key"),
        ),
    ]
