import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.paths import ROOT, SHARED_DATA
from tests.support.project import Project

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")

# Child processes must run this checkout, and never touch the user's own warehouse or cache.
os.environ["PYTHONPATH"] = str(ROOT)
os.environ["CRUCIBLE_CACHE"] = str(ROOT / ".pytest_cache" / "crucible")
for name in ("CRUCIBLE_WAREHOUSE", "CRUCIBLE_DBT_PROJECT", "CRUCIBLE_DEBUG"):
    os.environ.pop(name, None)


@pytest.fixture(scope="session")
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the outside data is not beside this checkout")
    return SHARED_DATA


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
