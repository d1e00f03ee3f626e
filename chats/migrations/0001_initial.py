import uuid

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("classrooms", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Chat",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "is_preview",
                    models.BooleanField(default=False, help_text="A teacher is trying the problem as a student."),
                ),
                (
                    "mode",
                    models.CharField(choices=[("tutor", "Tutor"), ("chat", "Chat")], default="tutor", max_length=5),
                ),
                (
                    "review_topic",
                    models.TextField(
                        blank=True, help_text="The remembered topic that this chat was started to go over."
                    ),
                ),
                ("title", models.CharField(max_length=100)),
                ("is_renamed", models.BooleanField(default=False)),
                (
                    "helpfulness",
                    models.PositiveSmallIntegerField(
                        blank=True, null=True, validators=[django.core.validators.MaxValueValidator(100)]
                    ),
                ),
                (
                    "quiet_at",
                    models.DateTimeField(
                        db_index=True, help_text="When to take it that the student has left.", null=True
                    ),
                ),
                ("hand_raised_at", models.DateTimeField(null=True)),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Counts changes, so a page can ask what it missed."
                    ),
                ),
                (
                    "frame_revision",
                    models.PositiveIntegerField(default=0, help_text="When anything but a turn last changed."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("active_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "classroom",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="chats",
                        to="classrooms.classroom",
                    ),
                ),
                (
                    "helpfulness_set_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="chats", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "problem",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="chats",
                        to="classrooms.problem",
                    ),
                ),
            ],
            options={
                "ordering": ["-active_at", "id"],
            },
        ),
        migrations.CreateModel(
            name="ChatFocus",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("problem", models.TextField(help_text="The task in the student's words.")),
                ("name", models.CharField(max_length=100)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("not_started", "Not started"),
                            ("in_progress", "In progress"),
                            ("stuck", "Stuck"),
                            ("completed", "Completed"),
                        ],
                        default="not_started",
                        max_length=12,
                    ),
                ),
                (
                    "is_guarded",
                    models.BooleanField(
                        default=True, help_text="False for what was only asked in passing, in Chat mode."
                    ),
                ),
                ("data", models.JSONField(help_text="See pedagogy.focus.FocusData. It holds the key.")),
                ("for_student", models.JSONField(default=dict, help_text="`texts`, less what the guard holds back.")),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "assigned",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="focuses",
                        to="classrooms.problem",
                    ),
                ),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="focuses", to="chats.chat"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "chat focuses",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField(help_text="The same for a message that is sent twice.")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("preparing", "Preparing"),
                            ("writing", "Writing"),
                            ("done", "Done"),
                            ("stopped", "Stopped"),
                            ("failed", "Failed"),
                            ("aside", "Aside"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "failure",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unavailable", "The tutor's model could not be reached."),
                            ("timed_out", "The tutor's model took too long to answer."),
                            ("busy", "The tutor's model is too busy right now. Give it a minute."),
                            (
                                "refused",
                                "The tutor's model turned the request down. If it keeps happening, tell your teacher.",
                            ),
                            (
                                "filtered",
                                "The model's safety filter stopped this reply. It may help to use other words.",
                            ),
                            (
                                "too_long",
                                "This was too long for the tutor's model. It may help to send a shorter message.",
                            ),
                            ("garbled", "The tutor's model sent back nothing that could be read."),
                            ("internal", "Something went wrong in Meno."),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="The chat's revision when this turn last changed."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "mode",
                    models.CharField(choices=[("tutor", "Tutor"), ("chat", "Chat")], default="tutor", max_length=5),
                ),
                (
                    "strategy",
                    models.CharField(blank=True, help_text="The one that the lesson plan chose.", max_length=50),
                ),
                ("is_spoken", models.BooleanField(default=False)),
                (
                    "heard_up_to",
                    models.PositiveIntegerField(help_text="Characters of the reply, if the student cut in.", null=True),
                ),
                ("selector_failed", models.BooleanField(default=False)),
                (
                    "focus_is_known",
                    models.BooleanField(default=False, help_text="Without it, the reply is held to questions."),
                ),
                ("ends_on_prepared_question", models.BooleanField(default=False)),
                (
                    "made_progress",
                    models.BooleanField(help_text="Unknown until the marker or the checker has ruled.", null=True),
                ),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="turns", to="chats.chat"
                    ),
                ),
                (
                    "focus",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="turns",
                        to="chats.chatfocus",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("file", models.FileField(upload_to="pictures")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pictures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "turn",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="picture", to="chats.turn"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("student", "Student"),
                            ("tutor", "Tutor"),
                            ("teacher", "Teacher"),
                            ("prompt", "Base prompt"),
                            ("brief", "Brief"),
                            ("helpfulness", "Helpfulness"),
                            ("marking", "Marking"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "permission",
                    models.CharField(choices=[("user", "User"), ("admin", "Admin")], default="admin", max_length=5),
                ),
                ("text", models.TextField()),
                (
                    "html",
                    models.TextField(
                        blank=True, help_text="A reply, rendered. Rendering a long chat afresh takes a second."
                    ),
                ),
                ("signed", models.TextField(blank=True, help_text="The name of the teacher who wrote it.")),
                ("helpfulness", models.PositiveSmallIntegerField(null=True)),
                ("methodology", models.CharField(blank=True, max_length=20)),
                ("reason", models.TextField(blank=True, help_text="Why that methodology.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="messages", to="chats.turn"
                    ),
                ),
            ],
            options={
                "ordering": ["turn_id", "id"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("task", models.CharField(max_length=100)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("queued", "Queued"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("claim", models.UUIDField(help_text="Only the worker that holds this may write.", null=True)),
                ("expires_at", models.DateTimeField(help_text="When the sweep takes it to be dropped.")),
                ("queued_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="chats.turn"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeldPiece",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField()),
                ("rule", models.CharField(max_length=40)),
                ("reason", models.TextField()),
                ("created_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="held_pieces", to="chats.turn"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="chatfocus",
            name="posed_in",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="posed_focus", to="chats.turn"
            ),
        ),
        migrations.AddField(
            model_name="chatfocus",
            name="reopened_after",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="chats.turn"
            ),
        ),
        migrations.CreateModel(
            name="Alert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField(help_text="The same for a message that is sent twice.")),
                (
                    "concern",
                    models.CharField(
                        choices=[("self_harm", "Self-harm"), ("abuse", "Abuse"), ("threat", "A threat to others")],
                        max_length=10,
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("screen", "the safety screen"), ("analysis", "the analysis model")], max_length=10
                    ),
                ),
                ("language", models.CharField(max_length=5)),
                ("excerpt", models.TextField()),
                ("unsent_text", models.TextField(blank=True, help_text="What the student wrote, if it is in no chat.")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("acknowledged_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "mail_due_at",
                    models.DateTimeField(db_index=True, help_text="Set while an e-mail is owed.", null=True),
                ),
                (
                    "acknowledged_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "classroom",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="alerts",
                        to="classrooms.classroom",
                    ),
                ),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="alerts", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "chat",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="alerts", to="chats.chat"
                    ),
                ),
                (
                    "turn",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="alert", to="chats.turn"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.AddIndex(
            model_name="chat",
            index=models.Index(fields=["owner", "-active_at"], name="chats_chat_owner_i_552dc4_idx"),
        ),
        migrations.AddIndex(
            model_name="chat",
            index=models.Index(fields=["classroom", "owner", "-active_at"], name="chats_chat_classro_6f038c_idx"),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(fields=("chat", "key"), name="one_turn_for_each_message"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.UniqueConstraint(fields=("turn", "role"), name="one_row_of_each_role_in_a_turn"),
        ),
        migrations.AddConstraint(
            model_name="message",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("permission", "admin"), ("role__in", ["student", "tutor", "teacher"]), _connector="OR"
                ),
                name="only_the_conversation_is_shown",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["status", "expires_at"], name="chats_job_status_b20fec_idx"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(fields=("turn", "task"), name="one_job_of_each_task_in_a_turn"),
        ),
        migrations.AddConstraint(
            model_name="alert",
            constraint=models.UniqueConstraint(fields=("student", "key"), name="one_alert_for_each_message"),
        ),
    ]
