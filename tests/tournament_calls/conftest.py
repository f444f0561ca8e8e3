from tests.calls.conftest import seeded_deals  # noqa: F401
