import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("chats", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="MessageAnalysis",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "request_intent",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("solution_request", "Asks for the solution"),
                            ("essay_request", "Asks for an essay"),
                            ("problem_solving", "Problem solving"),
                            ("follow_up_question", "Follow-up question"),
                        ],
                        max_length=20,
                    ),
                ),
                ("confidence", models.JSONField(default=dict, help_text="From 0 to 1, for each intent.")),
                ("difficulty", models.CharField(blank=True, max_length=10)),
                ("competency", models.CharField(blank=True, max_length=10)),
                ("topic", models.CharField(blank=True, max_length=80)),
                ("additional_metrics", models.JSONField(default=dict)),
                ("explanation", models.TextField(blank=True)),
                ("blocker", models.CharField(blank=True, max_length=50)),
                ("made_progress", models.BooleanField(null=True)),
                ("safety_concern", models.CharField(blank=True, max_length=10)),
                ("methodology", models.CharField(blank=True, max_length=20)),
                ("template_selection_reason", models.TextField(blank=True)),
                ("helpfulness_level", models.PositiveSmallIntegerField(null=True)),
                ("strategy", models.CharField(blank=True, max_length=50)),
                (
                    "plan",
                    models.JSONField(
                        default=dict, help_text="The lesson plan, as far as the class's teachers may see it."
                    ),
                ),
                ("guard", models.JSONField(default=dict, help_text="What the guard did.")),
                (
                    "message",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="analysis", to="chats.message"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "message analyses",
            },
        ),
    ]
