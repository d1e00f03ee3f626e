import threading

import numpy as np
import pytest

from gateway.errors import Refused, TimedOut, Unavailable
from gateway.server import Server
from gateway.speech import (
    LARGEST_RECORDING,
    ProviderSpeaker,
    ProviderTranscriber,
    RecordingTooLong,
    Sound,
    Speech,
    UnreadableRecording,
    UnsupportedLanguage,
)
from gateway.speech.recordings import RATE, as_wav, decode
from tests.recordings import FORMS, hiss, recorded, said, silence
from tests.scripted_server import ScriptedServer, fail, hear, raw, say, sound


@pytest.fixture
def model():
    with ScriptedServer() as model:
        yield model


def speech(model, name="ears", **settings):
    return Speech(
        ProviderTranscriber(Server(name, model.url, **settings), first_wait=0),
        ProviderSpeaker(Server("mouth", model.url, **settings), first_wait=0, voice="coral"),
    )


@pytest.fixture
def answer():
    return recorded(said("minus two and minus three"))


@pytest.mark.parametrize("form", FORMS)
def test_the_spoken_part_of_any_recording_is_sent_as_wav(model, form):
    model.will(fail(503), hear(" Minus two.\n"))
    recording = recorded(np.concatenate([silence(4), said("minus two"), silence(4)]), form)
    assert speech(model).transcribe(recording, language="en-GB") == "Minus two."
    name, content = model.requests[-1].pop("file")
    assert (name, model.requests[-1]) == ("speech.wav", {"model": "ears", "language": "en", "response_format": "json"})
    assert 1 < decode(content).size / RATE < 3


def test_a_model_that_takes_a_list_of_languages_gets_one(model, answer):
    model.will(hear("Menos dos."))
    speech(model, "gpt-transcribe").transcribe(answer, language="es")
    assert (model.requests[0]["languages[]"], model.requests[0].get("language")) == ("es", None)


SECONDS = np.arange(3 * RATE) / RATE
NOISES = {
    "silence": silence(3),
    "an instant": silence(0.01),
    "hiss": hiss(3),
    "roar": hiss(3, 0.4),
    "hum": 0.3 * np.sin(2 * np.pi * 100 * SECONDS),
    "knocks": hiss(3, 0.5) * np.exp(-60 * (SECONDS % 0.4)),
}


@pytest.mark.parametrize("noise", NOISES)
def test_silence_and_noise_are_never_sent(model, noise):
    assert speech(model).transcribe(recorded(NOISES[noise], "webm"), language="en") == ""
    assert model.requests == []


@pytest.mark.parametrize(("text", "kept"), [("[BLANK_AUDIO]", ""), ("(coughs)", ""), ("...", ""), ("(B)", "(B)")])
def test_a_caption_is_not_a_message(model, answer, text, kept):
    model.will(hear(text))
    assert speech(model).transcribe(answer, language=None) == kept


def test_a_minute_is_the_limit(model):
    assert speech(model).transcribe(as_wav(silence(60)), language="en") == ""
    for recording in (recorded(silence(62), "webm"), bytes(LARGEST_RECORDING + 1)):
        with pytest.raises(RecordingTooLong, match="60 seconds"):
            speech(model).transcribe(recording, language="en")


@pytest.mark.parametrize("recording", [b"", b"<html>", b"RIFF\0\0\0\0WAVE", b"ffconcat version 1.0\nfile said.wav\n"])
def test_what_is_not_a_recording_is_refused(model, recording, tmp_path, monkeypatch):
    (tmp_path / "said.wav").write_bytes(as_wav(silence(1)))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UnreadableRecording):
        speech(model).transcribe(recording, language="en")


def test_an_unsupported_language_is_told_apart(model, answer):
    model.will(fail(400, "Language 'tlh' is not supported.", code="unsupported_language"))
    with pytest.raises(UnsupportedLanguage):
        speech(model).transcribe(answer, language="tlh")


def test_words_come_back_as_sound(model):
    model.will(fail(429), sound(b"ID3 sound"))
    assert speech(model).speak("Try it.", language="en") == Sound(b"ID3 sound", "audio/mpeg")
    assert model.requests[-1] == {"input": "Try it.", "model": "mouth", "voice": "coral", "response_format": "mp3"}


def test_a_web_filters_page_is_neither_sound_nor_a_transcript(model, answer):
    model.respond = lambda body: raw("<h1>Blocked</h1>", content_type="text/html")
    with pytest.raises(Unavailable):
        speech(model).speak("Try it.", language="en")
    with pytest.raises(Unavailable):
        speech(model).transcribe(answer, language="en")


def test_an_error_names_the_right_setting_and_quotes_nobody(model):
    model.will(fail(404, "No model to say: Try it."))
    with pytest.raises(Refused, match="Check MENO_SPEECH_MODEL,") as raised:
        speech(model).speak("Try it.", language="en")
    assert "Try it" not in str(raised.value)
    assert raised.value.__context__ is None


def test_a_server_that_never_answers_is_given_up_on(model):
    model.respond = lambda body: say(threading.Event())
    with pytest.raises(TimedOut):
        speech(model, deadline=0.05).speak("Try it.", language="en")
