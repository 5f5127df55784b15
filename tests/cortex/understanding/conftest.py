import pytest

from harness.staged_cortex import MODELS, Jacky


@pytest.fixture(params=MODELS)
def start(request, tmp_path_factory):
    """Each test runs with a script, with a small model and with a large one."""
    return lambda task=None, **settings: Jacky(tmp_path_factory.mktemp("pc"), settings, task or {}, request.param)
