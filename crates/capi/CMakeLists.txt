# Installs what `cargo build --release --workspace` built, with package files for CMake and pkg-config.
# The components that take the names of Microsoft's files, `dxcompiler`, `dxc` and `fxc`, are installed only when asked for.
cmake_minimum_required(VERSION 3.21)
file(STRINGS ../../Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(hlslc VERSION ${version} LANGUAGES NONE)
if(NOT DEFINED CMAKE_INSTALL_LIBDIR)
    enable_language(C) # Only to choose between lib and lib64.
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(HLSLC_BUILT "${PROJECT_SOURCE_DIR}/../../target/release" CACHE PATH "Where Cargo put its output")
set(HLSLC_PACKAGE_DIR ${CMAKE_INSTALL_LIBDIR}/cmake/hlslc CACHE STRING "Where CMake's package files go")

# The names come from Cargo's files, which need not be for this platform.
set(STATIC libhlslc_c.a)
set(SHARED_DIR ${CMAKE_INSTALL_LIBDIR})
if(EXISTS "${HLSLC_BUILT}/hlslc_c.dll")
    set(EXE .exe)
    set(SHARED_DIR ${CMAKE_INSTALL_BINDIR})
    set(SHARED hlslc_c.dll)
    if(EXISTS "${HLSLC_BUILT}/hlslc_c.lib")
        set(STATIC hlslc_c.lib)
        set(IMPORTS hlslc_c.dll.lib)
    else()
        set(IMPORTS libhlslc_c.dll.a)
    endif()
elseif(EXISTS "${HLSLC_BUILT}/libhlslc_c.dylib")
    set(SHARED libhlslc_c.dylib)
else()
    set(SHARED libhlslc_c.so)
endif()
string(REPLACE hlslc_c dxcompiler DXCOMPILER ${SHARED})
string(REPLACE hlslc_c dxil DXIL ${SHARED})
string(REPLACE hlslc_c d3dcompiler_47 D3DCOMPILER ${SHARED})

configure_package_config_file(package/hlslcConfig.cmake.in hlslcConfig.cmake INSTALL_DESTINATION ${HLSLC_PACKAGE_DIR}
    PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_LIBDIR CMAKE_INSTALL_INCLUDEDIR SHARED_DIR)
write_basic_package_version_file(hlslcConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(RELATIVE_PATH INCLUDE_FROM_LIB "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
configure_file(package/hlslc.pc.in hlslc.pc @ONLY)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(PROGRAMS "${HLSLC_BUILT}/hlslc${EXE}" TYPE BIN)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(FILES "${HLSLC_BUILT}/${SHARED}" DESTINATION ${SHARED_DIR})
install(FILES "${HLSLC_BUILT}/${STATIC}" TYPE LIB)
if(IMPORTS)
    install(FILES "${HLSLC_BUILT}/${IMPORTS}" TYPE LIB)
endif()
install(FILES include/hlslc.h TYPE INCLUDE)
install(FILES "${PROJECT_BINARY_DIR}/hlslc.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES "${PROJECT_BINARY_DIR}/hlslcConfig.cmake" "${PROJECT_BINARY_DIR}/hlslcConfigVersion.cmake"
    DESTINATION ${HLSLC_PACKAGE_DIR})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dxcompiler)
install(FILES "${HLSLC_BUILT}/${DXCOMPILER}" DESTINATION ${SHARED_DIR} EXCLUDE_FROM_ALL)
if(IMPORTS)
    string(REPLACE hlslc_c dxcompiler imports ${IMPORTS})
    string(REPLACE .dll.lib .lib name ${imports})
    install(FILES "${HLSLC_BUILT}/${imports}" TYPE LIB RENAME ${name} EXCLUDE_FROM_ALL)
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dxc)
install(PROGRAMS "${HLSLC_BUILT}/hlslc${EXE}" TYPE BIN RENAME dxc${EXE} EXCLUDE_FROM_ALL)
install(FILES "${HLSLC_BUILT}/${DXCOMPILER}" DESTINATION ${SHARED_DIR} RENAME ${DXIL} EXCLUDE_FROM_ALL)

# Windows loads a DLL from beside the program before the system's, so this one must not lie beside others' programs.
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME fxc)
install(PROGRAMS "${HLSLC_BUILT}/hlslc${EXE}" DESTINATION fxc RENAME fxc${EXE} EXCLUDE_FROM_ALL)
install(FILES "${HLSLC_BUILT}/${D3DCOMPILER}" DESTINATION fxc EXCLUDE_FROM_ALL)
