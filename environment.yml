name: safeprobe
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.11,<3.14
  - make
  - pip
  # The package
  - filelock >=3.13
  - numba >=0.61
  - numpy >=2
  - pandas >=2.2
  - tqdm >=4.66
  # The study
  - ipywidgets >=8
  - jinja2
  - jupyterlab >=4
  - markdown-it-py
  - matplotlib-base >=3.8
  - mdit-py-plugins
  - papermill >=2.6
  - pygments
  # Development
  - distributed
  - editables
  - hatchling
  - hypothesis
  - mypy
  - pytest
  - ruff
  - scipy
  - pip:
      - latex2mathml
      - ms-toollib
      - pandas-stubs
      - playwright
      - types-pygments
      - types-tqdm
      - -e .
