def pytest_addoption(parser):
    parser.addoption(
        "--all-tests", action="store_true", help="run all of the package's tests on each wheel"
    )
