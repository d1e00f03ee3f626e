"""A class's first messages arrive together, and must not each load their own copy of something large."""

import importlib
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest


@pytest.mark.parametrize(
    ("module", "name", "built_by"),
    [
        ("pedagogy.languages.identifying", "_identifier", "py3langid.langid.LanguageIdentifier.from_model_file"),
        ("pedagogy.notation.science.science_units", "_registry", "pint.UnitRegistry"),
        ("school.model", "gateway", "school.model.Gateway"),
        ("school.model", "trial_model", "gateway.local.LocalModel"),
        ("school.voice", "speech", "school.voice.Speech"),
    ],
)
def test_threads_that_ask_together_share_one_load(module, name, built_by, monkeypatch, request):
    load = getattr(importlib.import_module(module), name)
    monkeypatch.setattr(built_by, build := Mock(side_effect=lambda *args, **kwargs: time.sleep(0.1)))
    load.cache_clear()
    request.addfinalizer(load.cache_clear)

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: load(), range(8)))

    assert build.call_count == 1
