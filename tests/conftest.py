pytest_plugins = ["tests.fixtures.site", "tests.fixtures.browser", "tests.fixtures.processes"]
