"""Speech to text and text to speech, by a provider or on this computer."""

from gateway.errors import UnsupportedLanguage
from gateway.speech.errors import BadRecording, NotInstalled, NotReady, RecordingTooLong, UnreadableRecording
from gateway.speech.piper import DEFAULT_VOICE, Piper
from gateway.speech.provider import ProviderSpeaker, ProviderTranscriber
from gateway.speech.recordings import LARGEST_RECORDING, LONGEST_RECORDING
from gateway.speech.speech import Sound, Speech
from gateway.speech.whisper import WHISPER_SIZES, Whisper

__all__ = [
    "DEFAULT_VOICE",
    "LARGEST_RECORDING",
    "LONGEST_RECORDING",
    "WHISPER_SIZES",
    "BadRecording",
    "NotInstalled",
    "NotReady",
    "Piper",
    "ProviderSpeaker",
    "ProviderTranscriber",
    "RecordingTooLong",
    "Sound",
    "Speech",
    "UnreadableRecording",
    "UnsupportedLanguage",
    "Whisper",
]
