name: Set up
description: Installs what cargo xtask expects to find. It installs the rest itself.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt
        rustup default 1.95
    - uses: actions/setup-python@v5
      with:
        python-version: "3.11"
    - if: runner.os == 'Linux'
      uses: mamba-org/setup-micromamba@v2
      with:
        init-shell: none
