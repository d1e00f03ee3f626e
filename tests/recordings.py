"""Real recordings for tests, and the real local speech models."""

import functools
import shutil
import subprocess
import time
from io import BytesIO

import av
import numpy as np
from platformdirs import user_cache_path

from gateway.local.status import Stage
from gateway.speech import Piper, Speech, Whisper
from gateway.speech.recordings import RATE, as_wav, decode
from tests.sites import cannot_run

# Written as a browser writes them: as a stream, with no length at the front.
FORMS = {
    "webm": ("webm", "libopus", {"live": "1"}),
    "safari": ("mp4", "aac", {"movflags": "frag_keyframe+empty_moov+default_base_moof", "frag_duration": "1000000"}),
    "ogg": ("ogg", "libopus", {}),
    "wav": ("wav", "pcm_s16le", {}),
}


def said(words, voice="en-us"):
    if not shutil.which("espeak-ng"):
        cannot_run("espeak-ng is not installed")
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", "140", words]
    return decode(subprocess.run(command, capture_output=True, check=True).stdout)


def silence(seconds):
    return np.zeros(int(seconds * RATE), np.float32)


def hiss(seconds, level=0.05):
    return np.random.default_rng(0).normal(0, level, int(seconds * RATE)).astype(np.float32)


def recorded(samples, form="wav"):
    container, codec, options = FORMS[form]
    file = BytesIO()
    with av.open(BytesIO(as_wav(samples))) as source, av.open(file, "w", container, options=options) as target:
        stream = target.add_stream(codec, rate=48_000, layout="stereo")
        for frame in [*source.decode(audio=0), None]:
            target.mux(stream.encode(frame))
    return file.getvalue()


@functools.cache
def local_speech():
    """Kept where the site keeps them, so that they are downloaded once."""
    cache_dir = user_cache_path("meno") / "models"
    speech = Speech(Whisper("tiny", cache_dir=cache_dir), Piper(cache_dir=cache_dir))
    speech.start()
    while (status := speech.status()).stage in (Stage.DOWNLOADING, Stage.CONVERTING):
        time.sleep(0.2)
    if status.stage is not Stage.READY:
        cannot_run(status.detail)
    return speech
