"""Which speech models this site uses. Unless a provider's are named, a child's voice stays on this computer."""

from dataclasses import replace

import cachetools.func
from django.conf import settings
from platformdirs import user_cache_path

from gateway.errors import Refused
from gateway.server import Server
from gateway.speech import Piper, ProviderSpeaker, ProviderTranscriber, Speech, Whisper
from school import model

DEADLINE = 20  # seconds; someone is waiting in silence


@cachetools.func.lru_cache(maxsize=None)
def speech() -> Speech:
    cache_dir = user_cache_path("meno") / "models"
    return Speech(
        ProviderTranscriber(_provider(settings.MENO_TRANSCRIPTION_MODEL))
        if settings.MENO_TRANSCRIPTION_MODEL
        else Whisper(settings.MENO_WHISPER_SIZE, cache_dir=cache_dir),
        ProviderSpeaker(_provider(settings.MENO_SPEECH_MODEL), voice=settings.MENO_SPEECH_VOICE)
        if settings.MENO_SPEECH_MODEL
        else Piper(settings.MENO_PIPER_VOICES, cache_dir=cache_dir),
    )


def _provider(name: str) -> Server:
    if model.is_trial() or not (server := model.locate()):
        raise Refused("A provider's speech model is named, so OPENAI_API_KEY or OPENAI_BASE_URL is required.")
    return replace(server, model=name, deadline=DEADLINE)
