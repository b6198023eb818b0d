"""Only what pyproject.toml cannot say: setuptools takes ``cffi_modules`` from here alone."""

from setuptools import setup

setup(
    cffi_modules=["csrc/python/build_ffi.py:ffi"],
    options={"bdist_wheel": {"py_limited_api": "cp310"}},
)
