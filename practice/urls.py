from django.urls import path

from practice.views import choosing, flags, rounds, teachers

QUESTION = "practice/questions/<int:question_id>"
CLASS = "classrooms/<uuid:classroom_id>"

app_name = "practice"
urlpatterns = [
    path("practice/", choosing.index, name="index"),
    path("practice/topics/<int:topic_id>/", choosing.topic, name="topic"),
    path("practice/topics/<int:topic_id>/start/", choosing.start_topic, name="start_topic"),
    path("practice/assignments/<int:assignment_id>/", choosing.start_assignment, name="start_assignment"),
    path("practice/notes/<int:material_id>/", choosing.start_notes, name="start_notes"),
    path("practice/tasks/<int:focus_id>/", choosing.start_on_own, name="start_on_own"),
    path("practice/checks/<int:check_id>/", choosing.start_set_check, name="start_set_check"),
    path("practice/rounds/<int:round_id>/", rounds.show, name="round"),
    path("practice/rounds/<int:round_id>/next/", rounds.go_on, name="next"),
    path("practice/rounds/<int:round_id>/stop/", rounds.stop, name="stop"),
    path(f"{QUESTION}/answer/", rounds.answer, name="answer"),
    path(f"{QUESTION}/listen/", rounds.listen, name="listen"),
    path(f"{QUESTION}/flag/", rounds.flag, name="flag"),
    path(f"{QUESTION}/tutor/", rounds.tutor, name="tutor"),
    path("practice/flags/", flags.outside_classes, name="flags"),
    path("practice/flags/<int:question_id>/", flags.settle, name="settle_classless_flag"),
    path(f"{CLASS}/learning/", teachers.learning, name="learning"),
    path(f"{CLASS}/learning/flags/<int:question_id>/", flags.settle, name="settle_flag"),
    path(f"{CLASS}/assignments/<int:assignment_id>/checks/", teachers.checks, name="checks"),
]
