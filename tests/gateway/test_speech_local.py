import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from gateway.errors import Unavailable
from gateway.local import Stage
from gateway.speech import NotInstalled, NotReady, Piper, UnsupportedLanguage, Whisper, preparation
from gateway.speech.preparation import Prepared
from pedagogy.marker import mark
from pedagogy.spoken import words_for
from tests.gateway.test_local_download import WEIGHTS, hub  # noqa: F401
from tests.gateway.test_local_model import eventually
from tests.pedagogy.test_marker import QUADRATIC, RIGHT
from tests.recordings import hiss, local_speech, recorded, said, silence


@pytest.mark.parametrize("form", ["webm", "safari", "wav"])
def test_a_spoken_answer_is_marked_right(form):
    text = local_speech().transcribe(recorded(said("minus two and minus three"), form), language="en")
    assert mark(QUADRATIC, text).verdicts == (RIGHT,)


def test_speech_after_the_first_half_minute_is_kept():
    samples = np.concatenate([said("minus two and minus three"), silence(35), said("that is my answer")])
    text = local_speech().transcribe(recorded(samples), language="en").lower()
    assert "minus" in text
    assert "answer" in text


def test_noise_gives_no_text():
    assert local_speech().transcribe(recorded(hiss(4)), language="en") == ""


def test_what_piper_says_can_be_understood_from_several_threads():
    speech = local_speech()

    def round_trip(_):
        sound = speech.speak(words_for("What is $x^2 + 5$?"), language="en-GB")
        return sound.content_type, "squared plus" in speech.transcribe(sound.content, language=None)

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(round_trip, range(3))) == [("audio/wav", True)] * 3


def test_unsupported_languages_are_refused():
    with pytest.raises(UnsupportedLanguage):
        local_speech().transcribe(recorded(said("hello there")), language="zu")
    with pytest.raises(UnsupportedLanguage):
        local_speech().speak("Hola.", language="es")


def test_a_wrong_name_is_refused_at_once(tmp_path):
    with pytest.raises(ValueError, match="tiny, base"):
        Whisper("huge", cache_dir=tmp_path)
    with pytest.raises(ValueError, match="such as"):
        Piper(["alloy"], cache_dir=tmp_path)


def test_without_the_extra_the_error_names_it(tmp_path, monkeypatch):
    monkeypatch.setattr(preparation, "find_spec", lambda name: None)
    with pytest.raises(NotInstalled, match=r"meno-tutor\[voice\]"):
        Piper(cache_dir=tmp_path).speak("Hello.", "en")


def test_the_extra_is_not_imported_until_it_is_used():
    code = "import sys, gateway.speech; print(*{'piper', 'faster_whisper', 'onnxruntime', 'av'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


class Model(Prepared):
    package = "json"

    def __init__(self, folder):
        super().__init__(folder / "model", "someone/model", ["nested/weights"])
        self.may_convert = threading.Event()

    def _convert(self, sources):
        self.may_convert.wait(10)

    def _load(self, folder):
        return (folder / "weights").read_bytes()


def test_first_use_downloads_once_and_others_can_follow(hub, tmp_path):  # noqa: F811
    first, second = Model(tmp_path), Model(tmp_path)
    with pytest.raises(NotReady):
        first._model()
    eventually(lambda: second.status().stage is Stage.CONVERTING)
    with pytest.raises(NotReady, match="Preparing"):
        second._model()
    first.may_convert.set()
    eventually(lambda: second.status().stage is Stage.READY)
    assert (second._model(), hub.starts) == (WEIGHTS, [0])


def test_a_failed_download_says_why_and_later_carries_on(hub, tmp_path, monkeypatch):  # noqa: F811
    model = Model(tmp_path)
    model.may_convert.set()
    hub.faults = ["breaks", *["busy"] * 5]
    model.start()
    eventually(lambda: model.status().stage is Stage.FAILED)
    with pytest.raises(Unavailable, match="error 503"):
        model._model()

    hub.faults, hub.starts = [], []
    monkeypatch.setattr(preparation, "time", lambda: 1e12)
    eventually(lambda: model.start() or model.status().stage is Stage.READY)
    assert (model._model(), hub.starts) == (WEIGHTS, [len(WEIGHTS) // 2])
