import pytest

from support.lab import Lab


@pytest.fixture
def lab(tmp_path):
    lab = Lab(tmp_path, 3, simulated=False)
    yield lab
    lab.close()
