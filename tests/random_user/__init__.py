import pytest

pytest.register_assert_rewrite("tests.random_user.checks", "tests.random_user.browser")
