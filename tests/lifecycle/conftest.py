import pytest

from lifecycle.rig import open_rig


@pytest.fixture(scope="module")
def _rig(tmp_path_factory):
    with open_rig(tmp_path_factory.mktemp("rig")) as rig:
        yield rig


@pytest.fixture
def rig(_rig):
    _rig.reset()
    return _rig
