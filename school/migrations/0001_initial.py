import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Access",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("read_chat", "read a chat of"),
                            ("read_analysis", "read the analysis of a chat of"),
                            ("read_record", "read the learner record of"),
                            ("read_alert", "read an alert about"),
                            ("saw_slip", "saw the sign-in slip of"),
                            ("reset_password", "reset the password of"),
                            ("created", "made the account of"),
                            ("changed", "changed the account of"),
                            ("exported", "exported the data of"),
                            ("erased", "erased"),
                        ],
                        max_length=20,
                    ),
                ),
                ("chat_id", models.UUIDField(null=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="accesses",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "accesses",
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="SiteSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "helpfulness",
                    models.PositiveSmallIntegerField(
                        default=50,
                        help_text="0 to 100, for every chat with no level of its own. At 100 the tutor may give solutions.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                    ),
                ),
                (
                    "help_contact",
                    models.CharField(
                        blank=True,
                        help_text="Shown to a student who may be at risk. Name a person, a room or a phone number at your school.",
                        max_length=300,
                        verbose_name="who to turn to",
                    ),
                ),
                ("voice_is_on", models.BooleanField(default=True, verbose_name="students may talk to the tutor")),
                (
                    "student_tokens",
                    models.PositiveIntegerField(
                        blank=True,
                        default=1000000,
                        help_text="Empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000000000),
                        ],
                        verbose_name="tokens a day for a student",
                    ),
                ),
                (
                    "class_tokens",
                    models.PositiveIntegerField(
                        blank=True,
                        default=None,
                        help_text="No one student can use more than half. Empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000000000),
                        ],
                        verbose_name="tokens a day for a class",
                    ),
                ),
                (
                    "site_tokens",
                    models.PositiveIntegerField(
                        blank=True,
                        default=None,
                        help_text="This bounds the bill. Empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(2000000000),
                        ],
                        verbose_name="tokens a day for the site",
                    ),
                ),
                (
                    "messages_a_minute",
                    models.PositiveIntegerField(
                        blank=True,
                        default=20,
                        help_text="Empty for no limit.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(10000),
                        ],
                        verbose_name="messages a minute for a student",
                    ),
                ),
                (
                    "retention_days",
                    models.PositiveIntegerField(
                        blank=True,
                        default=None,
                        help_text="Counted from its last message. Then it is deleted for good, with what the tutor remembered from it, unless it raised a safety alert. Empty to keep everything.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(36500),
                        ],
                        verbose_name="days to keep a chat",
                    ),
                ),
            ],
            options={
                "verbose_name": "site settings",
                "verbose_name_plural": "site settings",
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_row_of_site_settings")],
            },
        ),
        migrations.CreateModel(
            name="Usage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("day", models.DateField()),
                ("classroom_id", models.UUIDField(null=True)),
                ("kind", models.CharField(max_length=20)),
                ("model", models.TextField()),
                ("estimated", models.BooleanField(help_text="The server gave no count, so this is Meno's own.")),
                ("calls", models.PositiveIntegerField()),
                ("prompt_tokens", models.PositiveBigIntegerField()),
                ("completion_tokens", models.PositiveBigIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "model usage",
                "verbose_name_plural": "model usage",
                "indexes": [
                    models.Index(fields=["day", "user"], name="school_usag_day_743761_idx"),
                    models.Index(fields=["classroom_id", "day"], name="school_usag_classro_067d5d_idx"),
                ],
            },
        ),
    ]
