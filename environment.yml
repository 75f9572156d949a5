# What ./dev needs on a Linux other than Debian 12. With this environment active, it installs nothing.
#
#   conda env create -f environment.yml && conda activate houghscope
name: houghscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - binutils
  - cmake>=3.25
  - ninja
  - pkg-config
  - qt6-main>=6.4
  - libgl-devel
  - libegl-devel
  - libopengl-devel
  - clhpp
  - ocl-icd
  - ocl-icd-system # Shows the system's drivers, and so its GPU.
  - pocl-cpu>=7 # Older ones bring an LLVM 15, which crashes beside that of a system's driver.
  - ffmpeg>=5.1
  - libtiff>=4.5
  - libexif
  - zlib
  - nlohmann_json>=3.11
  - eigen=3.4
  - yaml-cpp
  - libpng
  - zlib
  # For the Python module and the tests.
  - python>=3.11
  - numpy
  - pybind11
  - opencv=4
  - pytest
  - pkgconf # Unlike pkg-config, it can name a folder with a space.
