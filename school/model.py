"""Which model this site uses, and the gateway to it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from urllib.parse import urlsplit

import cachetools.func
from django.conf import settings
from platformdirs import user_cache_path

from gateway import local
from gateway.calls import Call
from gateway.client import Gateway
from gateway.errors import Refused
from gateway.messages import Message
from gateway.server import Server
from gateway.typed import described
from pedagogy import prompts, texts
from pedagogy.calls import extraction, selection
from pedagogy.modes import Mode
from pedagogy.prompts import examples
from school import jobs
from school.model_notes import StoredNotes

DEFAULT_HOSTED_MODEL = "gpt-6-luna"
# The most awaited first.
BACKGROUND_ORDER = [
    "completion",
    "key",
    "translation",
    "tests",
    "rubric",
    "marks",
    "follow_up",
    "mistakes",
    "memory",
    "analysis",
]
OLLAMA_PORT = 11434
SMALL_WINDOW, USUAL_WINDOW = 4096, 16_384

# Seconds, unless MENO_MODEL_DEADLINE is set. On a hosted model that never answers, a turn ends after the last two.
DEADLINE = 120.0  # for one attempt
PREPARATION = 25.0  # for a call that comes before the reply
PATIENCE = 55.0  # for a reply to write anything


def is_trial() -> bool:
    return not (settings.OPENAI_API_KEY or settings.OPENAI_BASE_URL)


def name() -> str:
    return settings.MENO_MODEL or (local.DEFAULT_MODEL if is_trial() else DEFAULT_HOSTED_MODEL)


def window() -> int:
    return settings.MENO_CONTEXT_WINDOW or (SMALL_WINDOW if is_trial() or _looks_like_ollama() else USUAL_WINDOW)


def wording() -> texts.Wording:
    return texts.Wording.COMPACT if is_trial() or window() < 2 * SMALL_WINDOW else texts.Wording.FULL


def opening(kind: str, instructions: str, mode: Mode = Mode.TUTOR) -> list[Message]:
    """How a call of this kind begins: its instructions, then any sample exchanges."""
    messages = [Message("system", instructions)]
    for asked, answered in examples.for_call(kind, wording(), mode=mode):
        messages += [Message("user", asked), Message("assistant", answered)]
    return messages


def before_reply(call: Call) -> Call:
    """The call, with one time limit for all its attempts. The reply waits for it, but can do without it."""
    if is_trial():
        return call  # it may be downloading still
    return replace(call, time_limit=settings.MENO_MODEL_DEADLINE or (DEADLINE if _is_serial() else PREPARATION))


def in_background(call: Call) -> Call:
    """The call, made on the analysis model and behind every reply."""
    return replace(
        call,
        model=None if is_trial() else settings.MENO_ANALYSIS_MODEL or None,
        rank=BACKGROUND_ORDER.index(call.kind),
        give_way_to=jobs.a_student_is_waiting,
    )


def for_key(call: Call) -> Call:
    """The call, with leave to think. No student waits for a drafted key, and a wrong one misleads a whole class."""
    has_room = wording() is texts.Wording.FULL and not _is_serial()
    return replace(call, reasoning_effort="medium") if has_room and not settings.MENO_REASONING_EFFORT else call


def analysis_name() -> str:
    return name() if is_trial() else settings.MENO_ANALYSIS_MODEL or name()


def names_in_use() -> set[str]:
    return {name(), analysis_name(), vision_name() or name()}


def vision_name() -> str | None:
    """The model that reads photos. The trial model cannot see."""
    return None if is_trial() else settings.MENO_VISION_MODEL or name()


def describe() -> str:
    if is_trial():
        return f"It uses {name()}, a small trial model. Set OPENAI_API_KEY or OPENAI_BASE_URL for a stronger one."
    return f"It uses the model {name()}."


def fault() -> str | None:
    """Why the settings name no usable model, if they don't."""
    if settings.OPENAI_BASE_URL and not settings.MENO_MODEL:
        return "OPENAI_BASE_URL is set, so MENO_MODEL is required: set it to the name of a model on that server."
    if is_trial() and name() not in local.MODELS:
        return (
            f"MENO_MODEL is {name()}, but neither OPENAI_API_KEY nor OPENAI_BASE_URL says where it is served. "
            f"By itself Meno runs only {', '.join(local.MODELS)}."
        )
    return None


def start() -> None:
    """Begin getting the trial model ready, if it is the one in use, ahead of the first message."""
    if is_trial():
        trial_model().start()


@cachetools.func.lru_cache(maxsize=None)
def gateway() -> Gateway:
    return Gateway(locate, notes=StoredNotes())


def locate() -> Server | None:
    if problem := fault():
        raise Refused(problem)
    if is_trial():
        return trial_model().server()
    return Server(
        model=name(),
        base_url=settings.OPENAI_BASE_URL or None,
        api_key=settings.OPENAI_API_KEY,
        window=window(),
        deadline=settings.MENO_MODEL_DEADLINE or DEADLINE,
        patience=None if settings.MENO_MODEL_DEADLINE or _is_serial() else PATIENCE,
        reasoning_effort=settings.MENO_REASONING_EFFORT or "none",
        serial=_is_serial(),
        reasons_untagged=settings.MENO_REASONS_UNTAGGED,
    )


@cachetools.func.lru_cache(maxsize=None)
def trial_model() -> local.LocalModel:
    return local.LocalModel(
        name(),
        cache_dir=user_cache_path("meno") / "models",
        state_dir=settings.MENO_DATA_DIR / "model",
        window=window(),
        warm_ups=_fixed_prefixes,
        is_shared=settings.MENO_TRIAL_MODEL_IS_SHARED,
    )


def _fixed_prefixes() -> Mapping[str, Sequence[Message]]:
    return {
        "reply": opening("reply", prompts.system_prompt(wording())),
        "selector": described(opening("selector", selection.instructions(wording())), selection.Selection),
        "focus": described(opening("focus", texts.text("focus", wording())), extraction.Reading),
    }


def _is_serial() -> bool:
    return _looks_like_ollama() if settings.MENO_MODEL_IS_SERIAL is None else settings.MENO_MODEL_IS_SERIAL


def _looks_like_ollama() -> bool:
    """Unless told otherwise, Ollama has a small window and takes one request at a time."""
    return urlsplit(settings.OPENAI_BASE_URL).port == OLLAMA_PORT
