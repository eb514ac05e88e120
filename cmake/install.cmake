# cmake --install gives the library, its headers, and a package for find_package(mcc).
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mcc)
set_target_properties(mcc PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS mcc EXPORT mcc INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ${mcc_headers} ${include_dir}/ns3/mcc-module.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/ns3)
install(EXPORT mcc NAMESPACE mcc:: FILE mcc-targets.cmake DESTINATION ${package_dir})
configure_file(cmake/mcc-config.cmake.in mcc-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/mcc-config.cmake cmake/check-ns3-version.cmake cmake/find-ns3.cmake
        DESTINATION ${package_dir}
)
