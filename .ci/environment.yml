# The linters, and the Python peers that tests compare us with.
channels: [conda-forge]
dependencies:
  - golangci-lint=2
  - mypy
  - openpyxl
  - pandas
  - pyarrow
  - python=3.13
  - ruff
  - scikit-learn=1.9
  - zstandard
