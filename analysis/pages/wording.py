"""How Chat Analysis words what the analysis call stores. The stored names and values stay as the model gave them."""

from django.utils.translation import gettext_lazy

from translatable import translatable

METRICS = {
    "keywords": gettext_lazy("Key words"),
    "sentiment_analysis": gettext_lazy("Mood"),
    "estimated_response_length": gettext_lazy("Reply needed"),
    "mistake": gettext_lazy("What went wrong"),
}
# These come from the wording files and from `Rating`, which the catalogues do not read. A test keeps the list whole.
VALUES = (
    *(translatable("lacks the idea"), translatable("misread the question"), translatable("guessed, with no method")),
    *(translatable("slipped in arithmetic or copying"), translatable("talked themselves out of it")),
    *(translatable("is missing something earlier"), translatable("Socratic questioning"), translatable("analogy")),
    *(translatable("step-by-step coaching"), translatable("storytelling"), translatable("real-life example")),
    *(translatable("visual reasoning"), translatable("gamified challenge"), translatable("teach-back")),
    *(translatable("easy"), translatable("medium"), translatable("hard"), translatable("high"), translatable("low")),
    *(translatable("poor"), translatable("fair"), translatable("good"), translatable("excellent")),
    *(translatable("positive"), translatable("neutral"), translatable("confused"), translatable("frustrated")),
    *(translatable("negative"), translatable("short"), translatable("long")),
    *(translatable("struggling"), translatable("developing"), translatable("secure")),
    *(translatable("before"), translatable("after"), translatable("bridge"), translatable("context")),
    *(translatable("action"), translatable("result"), translatable("example"), translatable("role")),
    *(translatable("input"), translatable("steps"), translatable("expectation"), translatable("task")),
    *(translatable("format"), translatable("goal")),
)
HIDDEN_MESSAGES = {
    "prompt": gettext_lazy("Its standing instructions"),
    "brief": gettext_lazy("The brief for this reply"),
    "helpfulness": gettext_lazy("How much it may help"),
    "marking": gettext_lazy("How the message was marked"),
}
