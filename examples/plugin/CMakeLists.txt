# A project of its own: copy this folder anywhere, and point CMAKE_PREFIX_PATH at an installed mcc.
cmake_minimum_required(VERSION 3.19)
project(aimd-layers LANGUAGES CXX)
if(NOT TARGET mcc::mcc)
  find_package(mcc REQUIRED)
endif()
add_library(aimd-layers MODULE aimd-layers.cc)
target_link_libraries(aimd-layers PRIVATE mcc::mcc)
