# One build, shared out as two packages. `./run package` runs it.
context:
  version: "0.2.0"

recipe:
  name: tailscope
  version: ${{ version }}

source:
  path: ../..

about:
  summary: Shows where an intent, slot or semantic-parsing model fails behind a good average

outputs:
  - staging:
      name: programs
    requirements:
      build:
        - gxx_linux-64 15.*
        - sysroot_linux-64 2.28.*
        - ccache
        - cmake 4.*
        - ninja
      host:
        - libtorch 2.14.1.* cpu_mkl*
        - qt6-main 6.11.*
        - qt6-charts 6.11.*
        - libgl-devel
        - libsqlite >=3.51.3,<4
        - sqlitecpp 3.3.3.*
        - libboost-headers 1.91.*
        - icu 78.*
        - fmt 12.*
        - nlohmann_json 3.12.*
        - simdjson 4.*
        - libsentencepiece 0.2.*
        - libprotobuf
        - libabseil
        - reproc-cpp 14.*
        - yaml-cpp 0.8.*
        - expat 2.*
        - libarchive 3.8.* lgpl*
        - libcurl 8.*
        - openssl 3.*
        - zlib 1.*
        - cli11 2.7.*
        - cpp-httplib 0.43.*
        - libduckdb-devel 0.10.3.*
    build:
      script:
        env:
          CCACHE_DIR: ${{ env.get("CCACHE_DIR", default="ccache") }}
          CCACHE_SLOPPINESS: pch_defines,time_macros,include_file_mtime,include_file_ctime
          CMAKE_BUILD_PARALLEL_LEVEL: ${{ env.get("CMAKE_BUILD_PARALLEL_LEVEL", default="2") }}
        content:
          # Without conda's own flags, the programs compute what those of `./run` do.
          - unset CXXFLAGS CPPFLAGS
          - cmake -B build -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DTAILSCOPE_TESTS=OFF
            -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache
          - cmake --build build
          - cmake --install build --component cli
          - cmake --install build --component gui

  - package:
      name: tailscope-cli
    inherit: programs
    build:
      files:
        - bin/tailscope
        - lib/tailscope/**
        - share/bash-completion/**
        - share/doc/tailscope/**
        - share/fish/**
        - share/tailscope/**
        - share/zsh/**
    requirements:
      run:
        - libtorch 2.14.1.* cpu_mkl*
        - libduckdb 0.10.3.*
      ignore_run_exports:
        from_package: [qt6-main, qt6-charts, libgl-devel]
    tests:
      - script:
          - tailscope --version
          - tailscope fetch sample
          - tailscope train sample --epochs 1
          - test ! -e "$PREFIX/lib/libQt6Core.so.6"
    about:
      license: MIT
      license_file: [LICENSE, NOTICES.md]

  - package:
      name: tailscope
    inherit: programs
    build:
      files:
        - bin/tailscope-gui
        - share/applications/tailscope.desktop
        - share/icons/**/tailscope.svg
        - share/mime/packages/tailscope.xml
    requirements:
      run:
        - ${{ pin_subpackage("tailscope-cli", exact=True) }}
        - fonts-conda-forge
    tests:
      - script:
          - tailscope-gui --version
    about:
      license: GPL-3.0-only  # It links Qt Charts.
      license_file: [LICENSE, NOTICES.md]
