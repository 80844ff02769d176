# The linters, Spark, and the Python peers that tests compare us with.
channels: [conda-forge]
dependencies:
  - bash-completion
  - curl
  - golangci-lint=2
  - hatchling
  - mypy
  - openjdk=17
  - openpyxl
  - pandas
  - pip
  - polars
  - pyarrow
  - pyspark=4.1
  - pytest
  - python=3.13
  - ruff
  - scikit-learn=1.9
  - zstandard
