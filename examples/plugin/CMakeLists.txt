# A project of its own: copy this folder anywhere, and point CMAKE_PREFIX_PATH at an installed mcc.
cmake_minimum_required(VERSION 3.19)
project(aimd LANGUAGES CXX)
if(NOT TARGET mcc::mcc)
  find_package(mcc REQUIRED)
endif()
foreach(plugin aimd-layers aimd-rate)
  add_library(${plugin} MODULE ${plugin}.cc)
  target_link_libraries(${plugin} PRIVATE mcc::mcc)
  target_compile_definitions(${plugin} PRIVATE NS3_LOG_ENABLE) # or NS_LOG's macros are empty
endforeach()
