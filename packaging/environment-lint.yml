# The linters, apart from the build environment. clang-tidy needs `clang` for its builtin headers.
name: tailscope-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22.1.0
  - clang-tools=22.1.0
  - python=3.13
  - ruff=0.14
  - mypy=1
  - shellcheck
