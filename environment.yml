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
  - matplotlib-base >=3.9
  - numba >=0.61
  - numpy >=2
  - pandas >=2.2
  - psutil >=5.9
  - tqdm >=4.66
  # The study
  - anywidget
  - beautifulsoup4
  - ipywidgets >=8
  - jupyterlab >=4
  - mkdocs <2
  - myst-nb
  - papermill >=2.6
  - pyyaml
  - sphinx-book-theme
  - tabulate
  # Development
  - distributed
  - editables
  - hatchling
  - hypothesis
  - mypy
  - pytest
  - pytest-xdist
  - ruff
  - scipy
  - pip:
      - ms-toollib
      - pandas-stubs
      - playwright
      - python-sat
      - resvg-py
      - sphinx-mathjax-offline
      - types-psutil
      - types-tqdm
      - -e .
