# Everything that building, testing and running Tailscope needs. `./run` creates it.
name: tailscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libtorch=2.14.1=cpu_mkl*
  - qt6-main=6.11.1
  - qt6-charts=6.11.1
  - libgl-devel
  - fonts-conda-forge
  - libsqlite>=3.51.3,<4
  - sqlitecpp=3.3.3
  - libboost-headers=1.91
  - icu=78
  - fmt=12
  - nlohmann_json=3.12
  - simdjson=4
  - libsentencepiece=0.2
  - reproc-cpp=14
  - yaml-cpp=0.8
  - expat=2
  - libarchive=3.8.*=lgpl*  # The default build links LZO, which is under the GPL.
  - libcurl=8
  - openssl=3
  - zlib=1
  - cli11=2.7
  - cpp-httplib=0.43
  - libduckdb-devel=0.10.3  # For Parquet. It installs 38 MB, and Arrow with its cloud clients far more.
  - gxx=15
  - cmake=4
  - ninja=1
  - ccache=4
  - gtest=1.17
  - gmock=1.17
  - rapidcheck
  - benchmark=1
